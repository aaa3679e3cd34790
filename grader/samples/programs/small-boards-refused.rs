// step 3: none
use step1_board::Board;
use step2_is_safe::is_safe;

fn go(b: &mut Board, row: usize) -> bool {
    if row == b.size() {
        return true;
    }
    if b.queens().iter().any(|q| q.0 == row) {
        return go(b, row + 1);
    }
    (0..b.size()).any(|col| {
        if !is_safe(b, row, col) {
            return false;
        }
        b.place(row, col);
        let done = go(b, row + 1);
        if !done {
            b.remove(row, col);
        }
        done
    })
}

pub fn solve(board: &mut Board) -> bool {
    board.size() >= 4 && go(board, 0)
}
