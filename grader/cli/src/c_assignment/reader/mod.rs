//! Finding the boards in whatever a program printed.
//!
//! A loop prints every cell alike, so a board is a run of things with the same text between them.
//! Each way of reading the runs is tried on the whole output, and the one that makes most sense is
//! kept. No way picks among boards: every one that is drawn like the others counts.

mod grids;
mod lists;
mod reading;

use self::reading::Sense;
pub use self::reading::{FoundBoards, SIZE, Style};

pub fn read(output: &str) -> FoundBoards {
    let text = console::strip_ansi_codes(output).replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(|c: char| c.is_control() && !c.is_whitespace(), "");
    let mut best: Option<(Sense, FoundBoards)> = None;
    let mut offer = |found: FoundBoards| {
        if let Some(sense) =
            found.sense().filter(|it| best.as_ref().is_none_or(|(most, _)| it > most))
        {
            best = Some((sense, found));
        }
    };
    grids::read(&text, &mut offer);
    lists::read(&text, &mut offer);
    best.map(|(_, found)| found).unwrap_or_default()
}
