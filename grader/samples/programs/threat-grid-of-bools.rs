// step 3: undo-clears-marks
use step1_board::Board;

fn mark(t: &mut [Vec<bool>], row: usize, col: usize, value: bool) {
    for r in 0..t.len() {
        for c in 0..t.len() {
            if r == row || c == col || r.abs_diff(row) == c.abs_diff(col) {
                t[r][c] = value;
            }
        }
    }
}

fn go(b: &mut Board, t: &mut [Vec<bool>], row: usize) -> bool {
    if row == b.size() {
        return true;
    }
    if b.queens().iter().any(|q| q.0 == row) {
        return go(b, t, row + 1);
    }
    for col in 0..b.size() {
        if !t[row][col] {
            b.place(row, col);
            mark(t, row, col, true);
            if go(b, t, row + 1) {
                return true;
            }
            b.remove(row, col);
            mark(t, row, col, false);
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    let mut t = vec![vec![false; board.size()]; board.size()];
    for (r, c) in board.queens() {
        mark(&mut t, r, c, true);
    }
    go(board, &mut t, 0)
}
