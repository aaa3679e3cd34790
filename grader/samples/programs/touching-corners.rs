// step 2: only-neighbours
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for (r, c) in board.queens() {
        match (r.abs_diff(row), c.abs_diff(col)) {
            (0, _) | (_, 0) | (1, 1) => return false,
            _ => {}
        }
    }
    true
}
