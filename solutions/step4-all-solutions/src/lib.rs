//! Step 4: find every solution.

use step1_board::Board;
use step2_is_safe::is_safe;

/// Every solution that holds the queens already on `board`.
pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut found = Vec::new();
    collect_from(&mut board.clone(), 0, &mut found);
    found
}

/// Adds to `found` every way to fill the rows from `row` down, and leaves the board as it was.
fn collect_from(board: &mut Board, row: usize, found: &mut Vec<Board>) {
    let size = board.size();
    if row == size {
        found.push(board.clone()); // A copy, because the search goes on changing `board`.
        return;
    }
    let row_is_given = (0..size).any(|col| board.has_queen(row, col));
    if row_is_given {
        collect_from(board, row + 1, found);
        return;
    }
    for col in 0..size {
        if is_safe(board, row, col) {
            board.place(row, col);
            collect_from(board, row + 1, found);
            board.remove(row, col);
        }
    }
}
