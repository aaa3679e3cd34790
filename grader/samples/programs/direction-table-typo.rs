// step 2: missing-direction
use step1_board::Board;

const DIRS: [(i32, i32); 8] =
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (-1, 1)];
pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let n = board.size() as i32;
    for (dr, dc) in DIRS {
        let (mut r, mut c) = (row as i32, col as i32);
        while r >= 0 && r < n && c >= 0 && c < n {
            if board.has_queen(r as usize, c as usize) {
                return false;
            }
            r += dr;
            c += dc;
        }
    }
    true
}
