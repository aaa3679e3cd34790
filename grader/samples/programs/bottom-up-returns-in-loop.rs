// step 3: gives-up
use step1_board::Board;
use step2_is_safe::is_safe;

fn go(b: &mut Board, left: usize) -> bool {
    if left == 0 {
        return true;
    }
    let row = left - 1;
    if (0..b.size()).any(|c| b.has_queen(row, c)) {
        return go(b, row);
    }
    for col in (0..b.size()).rev() {
        if is_safe(b, row, col) {
            b.place(row, col);
            if go(b, row) {
                return true;
            } else {
                b.remove(row, col);
                return false;
            }
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    let n = board.size();
    go(board, n)
}
