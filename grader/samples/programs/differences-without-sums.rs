// step 2: missing-line
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let (row, col) = (row as i64, col as i64);
    !board
        .queens()
        .into_iter()
        .map(|(r, c)| (r as i64, c as i64))
        .any(|(r, c)| r == row || c == col || r - row == c - col)
}
