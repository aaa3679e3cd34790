//! The built-in row-by-row search as a replay.

use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::{mem, thread};

use queens_checks::board::Position;
use queens_checks::search::{Event, Search};
use queens_checks::text::counted;
use queens_repair::replay::moves::{Action, Move, Replay, Setting, Source, Spot, Total};
use queens_repair::replay::words::board_in_words;

/// The search in words rather than Rust, so that it gives away no step.
const OUTLINE: &str = include_str!("outline.txt");

/// How many moves the search hands over at a time.
const BATCH: usize = 1024;

pub fn replay(given: &Position) -> Replay {
    let setting = Setting {
        title: format!("Backtracking on {}", board_in_words(given)),
        given: given.clone(),
        sources: vec![Source::new("The search, in outline", OUTLINE)],
        total: Total::new(given),
        notice: None,
        ours: None,
    };
    // The search waits on the channel, so it never runs far ahead, and ends with the replay.
    let (sender, batches) = mpsc::sync_channel(1);
    let given = given.clone();
    thread::spawn(move || search(&given, &sender));
    Replay { setting, moves: Box::new(batches.into_iter().flatten()) }
}

fn search(given: &Position, sender: &mpsc::SyncSender<Vec<Move>>) {
    let open_rows = (0..=given.size()).filter(|&row| given.queens().iter().all(|q| q.row != row));
    let calls: Vec<Arc<str>> = open_rows.map(|row| format!("search(row {row})").into()).collect();
    let (mut batch, mut found) = (Vec::new(), 0);
    Search::new(given).run(|event, _| {
        let (action, line) = match event {
            Event::Call { depth } => {
                (Action::Call(Arc::clone(&calls[depth])), if depth == 0 { 0 } else { 5 })
            }
            Event::Solution => {
                found += 1;
                (Action::Solution(found), 1)
            }
            Event::Refuse { square, .. } => (Action::Refuse(square), 3),
            Event::Place(square) => (Action::Place(square), 4),
            Event::TakeBack(square) => (Action::TakeBack(square), 6),
            Event::Return { .. } => (Action::Return(None), 7),
        };
        batch.push(Move::new(action, Some(Spot { source: 0, line })));
        if batch.len() == BATCH && sender.send(mem::take(&mut batch)).is_err() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    let ending = match found {
        0 => "The search is over. Solution does not exist".to_string(),
        _ => format!("The search is over. It found {}.", counted(found, "solution")),
    };
    batch.push(Move::new(Action::End(ending.into()), None));
    let _ = sender.send(batch);
}
