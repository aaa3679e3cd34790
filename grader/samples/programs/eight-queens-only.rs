// step 3: fixed-size
use step1_board::Board;
use step2_is_safe::is_safe;

const N: usize = 8;
fn go(b: &mut Board, row: usize) -> bool {
    if row == N {
        return true;
    }
    if b.queens().iter().any(|q| q.0 == row) {
        return go(b, row + 1);
    }
    let mut col = 0;
    while col < N {
        if is_safe(b, row, col) {
            b.place(row, col);
            if go(b, row + 1) {
                return true;
            }
            b.remove(row, col);
        }
        col += 1;
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    go(board, 0)
}
