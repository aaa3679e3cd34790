//! Step 6, an extra: from 92 solutions to 12 families.
//!
//! Lesson: docs/lessons/step6-symmetry.md
//! Check:  cargo test -p step6-symmetry
//!
//! Replace each `todo!()` with your code. Keep the names and signatures, and use only `std`.

use step1_board::Board;
// Remove the slashes from the next line when you need it.
// use step4_all_solutions::all_solutions;

/// The board turned a quarter clockwise, so that its top row becomes its right-hand column.
///
/// The board may hold any queens.
pub fn rotate(board: &Board) -> Board {
    todo!("turn {board:?} a quarter clockwise")
}

/// The board mirrored left to right, so that its first column becomes its last.
///
/// The board may hold any queens.
pub fn mirror(board: &Board) -> Board {
    todo!("mirror {board:?} left to right")
}

/// One solution from each family, for an empty board of this size.
///
/// Two solutions are of one family when turning and mirroring can make one into the other. Any
/// member may stand for its family, and the order is free. The checks use sizes 1 to 8, and size 8
/// has 12 families.
pub fn fundamental(size: usize) -> Vec<Board> {
    todo!("keep one solution of each family for size {size}")
}
