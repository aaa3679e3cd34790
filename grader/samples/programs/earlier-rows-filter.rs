// step 2: only-up
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    board
        .queens()
        .iter()
        .take_while(|q| q.0 < row)
        .all(|&(r, c)| c != col && row - r != c.abs_diff(col))
}
