// step 2: swapped
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    board
        .queens()
        .iter()
        .filter(|&&(x, y)| y == row || x == col || y.abs_diff(row) == x.abs_diff(col))
        .count()
        == 0
}
