//! Step 2: may a queen go on this square?

use step1_board::Board;

/// Whether no queen stands on `(row, col)`, and none attacks it.
pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for (queen_row, queen_col) in board.queens() {
        let same_row = queen_row == row;
        let same_col = queen_col == col;
        // A diagonal moves one row for each column, whichever way it slants.
        let same_diagonal = queen_row.abs_diff(row) == queen_col.abs_diff(col);
        if same_row || same_col || same_diagonal {
            return false;
        }
    }
    true
}
