// step 2: below-zero
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for q in board.queens() {
        if q.0 == row || q.1 == col {
            return false;
        }
        if q.0 + q.1 == row + col || q.0 - q.1 == row - col {
            return false;
        }
    }
    true
}
