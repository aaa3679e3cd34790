//! Step 4: find every solution.
//!
//! Lesson: docs/lessons/step4-all-solutions.md
//! Check:  cargo test -p step4-all-solutions
//!
//! Replace the `todo!()` with your code. Keep the name and signature, and use only `std`.

use step1_board::Board;
// Remove the slashes from the next line when you need it.
// use step2_is_safe::is_safe;

/// Every solution that holds the queens already on `board`: each one once, in any order.
///
/// An empty board of size 8 has 92. If there is no solution, the list is empty. The given queens
/// may be in any rows, and never attack each other.
///
/// Most of the points are for empty boards up to size 8. The rest are for given queens, some on
/// sizes 10 to 14 with only about five queens missing, so search only what is still open.
pub fn all_solutions(board: &Board) -> Vec<Board> {
    // A recursive helper makes this easier. One that works well is
    //
    //     fn collect_from(board: &mut Board, row: usize, found: &mut Vec<Board>)
    //
    // which adds to `found` every way to fill the rows from `row` down.
    todo!("list the solutions that complete {board:?}")
}
