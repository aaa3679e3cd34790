// step 4: undo-clears-marks
use step1_board::Board;

fn paint(free: &mut [bool], n: usize, row: usize, col: usize, value: bool) {
    for i in 0..n * n {
        let (r, c) = (i / n, i % n);
        if c != col && (r == row || r.abs_diff(row) == c.abs_diff(col)) {
            free[i] = value;
        }
    }
}

fn go(b: &mut Board, free: &mut [bool], col: usize, out: &mut Vec<Board>) {
    let n = b.size();
    if col == n {
        out.push(b.clone());
        return;
    }
    if (0..n).any(|r| b.has_queen(r, col)) {
        return go(b, free, col + 1, out);
    }
    for row in 0..n {
        if free[row * n + col] {
            b.place(row, col);
            paint(free, n, row, col, false);
            go(b, free, col + 1, out);
            paint(free, n, row, col, true);
            b.remove(row, col);
        }
    }
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let n = board.size();
    let mut free = vec![true; n * n];
    for (r, c) in board.queens() {
        paint(&mut free, n, r, c, false);
    }
    let mut out = vec![];
    go(&mut board.clone(), &mut free, 0, &mut out);
    out
}
