//! Boards and attacks in words.

use queens_checks::board::{Line, Position, Square};
use queens_checks::text::counted;

/// How `queen` rules out `square`.
pub fn attack(queen: Square, square: Square) -> String {
    let line = match queen.line_to(square) {
        _ if queen == square => return "a queen already stands there".into(),
        Some(Line::Row) => "its row",
        Some(Line::Column) => "its column",
        _ => "a diagonal",
    };
    format!("the queen on {queen} attacks it along {line}")
}

pub fn board_in_words(given: &Position) -> String {
    let size = given.size();
    match given.queens().len() {
        0 => format!("a board of size {size}"),
        queens => format!("size {size}, with {}", counted(queens, "given queen")),
    }
}
