//! Whether a program's boards come from its source, and not from a search.

use std::io;

use queens_checks::board::Position;
use queens_checks::literals::running_code;
use queens_runner::Files;

use super::reader;

/// How much source is read in all, in search of the character to change.
const MOST_READ: usize = 1 << 20;

/// Whether the source spells out a board that was printed, and the boards change when that does.
/// A search that only holds the answer beside it, for a test or a note, prints what it did before.
pub(super) fn is_stored(
    files: &Files,
    printed: &[Position],
    mut run: impl FnMut(&Files) -> io::Result<Option<Vec<Position>>>,
) -> io::Result<bool> {
    let held = |text: &str| {
        let boards = reader::read(&running_code(text).replace("\\n", "\n")).boards;
        boards.iter().filter(|board| board.is_solution() && printed.contains(board)).count()
    };
    for (name, text) in files {
        let count = held(text);
        let could_be_a_queen = |c: char| "12345678QqXxO*#@".contains(c) || !c.is_ascii();
        let blanked = |(at, old): (usize, &str)| {
            let new = if old.parse::<u8>().is_ok() { "0" } else { "  " };
            [&text[..at], new, &text[at + old.len()..]].concat()
        };
        let tries = if count > 0 { MOST_READ / text.len() } else { 0 };
        if let Some(changed) = text
            .match_indices(could_be_a_queen)
            .take(tries)
            .map(blanked)
            .find(|it| held(it) < count)
        {
            let mut files = files.clone();
            files.insert(name.clone(), changed);
            if run(&files)?.is_some_and(|boards| boards != printed) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
