//! Keeps the recursion, column by column from the right, on a thread that waits for its reader.

use std::sync::mpsc::{self, Receiver, SyncSender};

use step1_board::Board;
use step2_is_safe::is_safe;

const DIRECTIONS: &[(isize, isize)] =
    &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, 1), (1, -1), (-1, -1), (1, 1)];

pub fn threatened(board: &Board) -> Vec<(usize, usize)> {
    let mut squares = Vec::new();
    for (row, col) in board.queens() {
        for &(down, right) in DIRECTIONS {
            for distance in 1..board.size() as isize {
                let r = row.wrapping_add_signed(down * distance);
                let c = col.wrapping_add_signed(right * distance);
                if r < board.size() && c < board.size() && !board.has_queen(r, c) {
                    squares.push((r, c));
                }
            }
        }
    }
    squares.sort();
    squares.dedup();
    squares.reverse();
    squares
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Place(usize, usize),
    TakeBack(usize, usize),
    Solution,
}

pub struct Search(Receiver<Event>);

impl Search {
    pub fn new(board: &Board) -> Search {
        let (sender, receiver) = mpsc::sync_channel(0);
        let mut board = board.clone();
        std::thread::spawn(move || explore(&mut board, &sender));
        Search(receiver)
    }
}

fn explore(board: &mut Board, sender: &SyncSender<Event>) -> Option<()> {
    let queens = board.queens();
    let Some(col) = (0..board.size()).rev().find(|&c| queens.iter().all(|q| q.1 != c)) else {
        return sender.send(Event::Solution).ok();
    };
    for row in 0..board.size() {
        if is_safe(board, row, col) {
            board.place(row, col);
            sender.send(Event::Place(row, col)).ok()?;
            explore(board, sender)?;
            board.remove(row, col);
            sender.send(Event::TakeBack(row, col)).ok()?;
        }
    }
    Some(())
}

impl Iterator for Search {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.0.recv().ok()
    }
}
