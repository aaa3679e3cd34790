//! What the recorder wrote: one note a line, its fields separated by tabs.

use std::sync::Arc;

use queens_checks::board::{Position, Square};
use queens_runner::Location;

use super::moves::Action;

/// The longest round of notes that is recognised as a loop, and how often it must be seen.
const LONGEST_LOOP: usize = 600;
const ROUNDS_SEEN: usize = 20;

/// How many rounds of an endless loop are worth watching.
const ROUNDS_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub action: Action,
    pub location: Location,
    /// The board before the action, where the recorder could see one.
    pub board: Option<Position>,
}

pub struct Notes {
    pub notes: Vec<Note>,
    /// Whether the code went on after the recorder had reached a limit.
    pub is_cut: bool,
    /// Whether it also ran in threads that were not recorded.
    pub has_threads: bool,
}

impl Notes {
    pub fn parse(text: &str, size: usize) -> Notes {
        let notes = text.lines().map_while(|line| parse_note(line, size)).collect();
        Notes { notes, is_cut: text.ends_with("cut\n"), has_threads: text.ends_with("threads\n") }
    }

    /// If the notes end in a loop, keeps its first few rounds and gives the length of one.
    pub fn shorten_loop(&mut self) -> Option<usize> {
        let notes = &self.notes;
        (1..=LONGEST_LOOP)
            .find_map(|period| {
                let pairs = notes.iter().rev().zip(notes.iter().rev().skip(period));
                let repeated = pairs.take_while(|(later, earlier)| later == earlier).count();
                let is_loop = repeated >= (ROUNDS_SEEN * period).max(notes.len() / 2);
                is_loop.then_some((period, repeated))
            })
            .map(|(period, repeated)| {
                self.notes.truncate(self.notes.len() - repeated + (ROUNDS_SHOWN - 1) * period);
                period
            })
    }
}

fn parse_note(line: &str, size: usize) -> Option<Note> {
    let [kind, file, line, detail, board] = line.split('\t').collect::<Vec<_>>()[..] else {
        return None;
    };
    let square = || parse_square(detail);
    let action = match kind {
        "call" => Action::Call(Arc::from(detail)),
        "return" => Action::Return(detail.parse().ok()),
        "safe" => Action::Approve(square()?),
        "unsafe" => Action::Refuse(square()?),
        "place" => Action::Place(square()?),
        "remove" => Action::TakeBack(square()?),
        _ => return None,
    };
    let queens: Option<Vec<Square>> = board.split_ascii_whitespace().map(parse_square).collect();
    let location = Location::new(file, line.parse().ok()?);
    Some(Note { action, location, board: queens.map(|queens| Position::new(size, queens)) })
}

fn parse_square(text: &str) -> Option<Square> {
    let (row, col) = text.split_once(',')?;
    Some(Square::new(row.parse().ok()?, col.parse().ok()?))
}
