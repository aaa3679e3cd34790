// step 2: own-square
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let n = board.size();
    for d in 1..n {
        for r in [row.wrapping_sub(d), row, row + d] {
            for c in [col.wrapping_sub(d), col, col + d] {
                if (r, c) != (row, col) && r < n && c < n && board.has_queen(r, c) {
                    return false;
                }
            }
        }
    }
    true
}
