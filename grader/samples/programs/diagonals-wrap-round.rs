// step 2: none
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let n = board.size();
    (0..n).all(|k| {
        !board.has_queen(row, k)
            && !board.has_queen(k, col)
            && !board.has_queen((row + k) % n, (col + k) % n)
            && !board.has_queen((row + k) % n, (col + n - k) % n)
    })
}
