// step 3: stack-overflow
use step1_board::Board;
use step2_is_safe::is_safe;

fn go(b: &mut Board, row: usize) -> bool {
    if row == b.size() {
        return true;
    }
    for col in 0..b.size() {
        if b.has_queen(row, col) {
            return go(b, row);
        }
    }
    for col in 0..b.size() {
        if is_safe(b, row, col) {
            b.place(row, col);
            if go(b, row + 1) {
                return true;
            }
            b.remove(row, col);
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    go(board, 0)
}
