//! Step 2: may a queen go on this square?
//!
//! Lesson: docs/lessons/step2-is-safe.md
//! Check:  cargo test -p step2-is-safe
//!
//! Replace the `todo!()` with your code. Keep the name and signature, and use only `std`.

use step1_board::Board;

/// Whether no queen stands on `(row, col)`, and none attacks it.
///
/// A queen attacks along its row, its column and both diagonals, at any distance. On this board
/// only the squares marked `.` are safe:
///
/// ```text
/// x x x .
/// x Q x x
/// x x x .
/// . x . x
/// ```
///
/// The board may hold any number of queens, anywhere: above the square or below it, to its left or
/// to its right. The checks use sizes 1 to 16, and never ask about a square that is off the board.
pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    todo!("say whether ({row}, {col}) is safe on {board:?}")
}
