//! Step 3: find one solution by backtracking.
//!
//! Lesson: docs/lessons/step3-one-solution.md
//! Check:  cargo test -p step3-one-solution
//!
//! Replace the `todo!()` with your code. Keep the name and signature, and use only `std`.

use step1_board::Board;
// Remove the slashes from the next line when you need it.
// use step2_is_safe::is_safe;

/// Adds queens until a board of size `n` holds `n` of them, and no two attack each other.
///
/// Returns `true` with a solution on the board. Any solution will do. If there is none, returns
/// `false` and leaves the board as it was.
///
/// The board may come with queens on it, in any rows. These given queens never attack each other,
/// and they must stay where they are.
///
/// Most of the points are for empty boards up to size 8. The rest are for given queens, some on
/// sizes 10 to 14 with only about five queens missing, so search only what is still open.
pub fn solve(board: &mut Board) -> bool {
    // A recursive helper makes this easier. One that works well is
    //
    //     fn solve_from(board: &mut Board, row: usize) -> bool
    //
    // which answers: "the rows above `row` have their queens; can the rest be filled?"
    todo!("complete {board:?}")
}
