//! Step 3: find one solution by backtracking.

use step1_board::Board;
use step2_is_safe::is_safe;

/// Completes the board around its given queens, or returns `false` and leaves it as it was.
pub fn solve(board: &mut Board) -> bool {
    solve_from(board, 0)
}

/// Fills the rows from `row` down. A call that fails has taken back every queen that it placed.
fn solve_from(board: &mut Board, row: usize) -> bool {
    let size = board.size();
    if row == size {
        return true; // The base case: no row is left to fill.
    }
    let row_is_given = (0..size).any(|col| board.has_queen(row, col));
    if row_is_given {
        return solve_from(board, row + 1);
    }
    for col in 0..size {
        if is_safe(board, row, col) {
            board.place(row, col);
            if solve_from(board, row + 1) {
                return true;
            }
            board.remove(row, col);
        }
    }
    false // A dead end: the caller must move its own queen.
}
