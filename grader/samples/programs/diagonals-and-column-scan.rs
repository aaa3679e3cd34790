// step 2: missing-line
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for r in 0..board.size() {
        let d = r.abs_diff(row);
        if board.has_queen(r, col) {
            return false;
        }
        if col >= d && board.has_queen(r, col - d) {
            return false;
        }
        if col + d < board.size() && board.has_queen(r, col + d) {
            return false;
        }
    }
    true
}
