// step 2: not-every-queen
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let mut safe = true;
    for (r, c) in board.queens() {
        if r == row || c == col || r.abs_diff(row) == c.abs_diff(col) {
            safe = false;
        } else {
            safe = true;
        }
    }
    safe
}
