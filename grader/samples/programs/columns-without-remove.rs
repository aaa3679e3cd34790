// step 3: never-takes-back
use step1_board::Board;
use step2_is_safe::is_safe;

fn fill(b: &mut Board, col: usize) -> bool {
    if col >= b.size() {
        return true;
    }
    if b.queens().iter().any(|q| q.1 == col) {
        return fill(b, col + 1);
    }
    for row in 0..b.size() {
        if is_safe(b, row, col) {
            b.place(row, col);
            if fill(b, col + 1) {
                return true;
            }
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    fill(board, 0)
}
