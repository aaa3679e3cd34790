// step 2: skips-a-queen
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let qs = board.queens();
    let mut i = 1;
    while i < qs.len() {
        let dy = qs[i].0 as i32 - row as i32;
        let dx = qs[i].1 as i32 - col as i32;
        if dx * dy == 0 || dx * dx == dy * dy {
            return false;
        }
        i += 1;
    }
    true
}
