// step 2: none
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for (r, c) in board.queens() {
        let (a, b) = (r.abs_diff(row), c.abs_diff(col));
        if a == 0 || b == 0 || a / b == 1 {
            return false;
        }
    }
    true
}
