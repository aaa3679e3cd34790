//! Step 5: turn boards into text.
//!
//! Lesson: docs/lessons/step5-printer.md
//! Check:  cargo test -p step5-printer
//! Run:    cargo run --bin queens-one
//!         cargo run --bin queens-all
//!
//! Replace each `todo!()` with your code. Keep the names and signatures, and use only `std`.
//! These functions return their text. The two programs above are given, and print it.

use step1_board::Board;
// Remove the slashes from the next two lines when you need them.
// use step3_one_solution::solve;
// use step4_all_solutions::all_solutions;

/// The board as a matrix: `1` for a queen and `0` for an empty square.
///
/// One space separates the cells, and every row ends in a newline, the last row too. The board may
/// hold any queens. With queens on (0, 1) and (2, 2), a board of size 3 gives:
///
/// ```text
/// 0 1 0
/// 0 0 0
/// 0 0 1
/// ```
pub fn matrix(board: &Board) -> String {
    todo!("write {board:?} with 1 and 0")
}

/// The same layout as [`matrix`], with `Q` for a queen and `.` for an empty square.
///
/// ```text
/// . Q .
/// . . .
/// . . Q
/// ```
pub fn picture(board: &Board) -> String {
    todo!("write {board:?} with Q and .")
}

/// The matrix of any one solution for an empty board of this size.
///
/// If there is none, the text is `Solution does not exist` and a newline.
pub fn one_solution_text(size: usize) -> String {
    todo!("write one solution for size {size}")
}

/// The matrices of all the solutions for this size, in any order, with one empty line between
/// each board and the next. There are no headings and no count.
///
/// If there are none, the text is `Solution does not exist` and a newline.
pub fn all_solutions_text(size: usize) -> String {
    todo!("write every solution for size {size}")
}
