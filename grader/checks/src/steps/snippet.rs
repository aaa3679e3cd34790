//! Pieces of the Rust that a student can paste to reproduce a failure.

use crate::board::{Position, Square, listed};

/// `[(0, 1), (2, 3)]`.
pub(super) fn list(squares: &[Square]) -> String {
    format!("[{}]", listed(squares))
}

/// Lines that leave the position in `board`, which is mutable if `changes` or if it has to be.
pub(super) fn board(position: &Position, changes: bool) -> String {
    let queens = position.queens();
    let mutable = if changes || !queens.is_empty() { "mut " } else { "" };
    let places = match queens.len() {
        0..=3 => queens.iter().map(|queen| format!("board.place{queen};\n")).collect(),
        _ => format!("for (row, col) in {} {{\n    board.place(row, col);\n}}\n", list(queens)),
    };
    format!("let {mutable}board = Board::new({});\n{places}", position.size())
}

/// The words that follow a call, before its board is drawn.
pub(super) fn on(position: &Position) -> String {
    match position.queens() {
        [] => format!("on an empty board of size {}", position.size()),
        _ => "on this board".into(),
    }
}
