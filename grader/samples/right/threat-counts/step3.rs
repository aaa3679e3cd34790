//! Counts the queens that threaten each square, in place of calling `is_safe`.

use step1_board::Board;

pub fn solve(board: &mut Board) -> bool {
    let mut threats = vec![vec![0; board.size()]; board.size()];
    for (row, col) in board.queens() {
        mark(&mut threats, row, col, 1);
    }
    search(board, &mut threats, 0)
}

fn mark(threats: &mut [Vec<i32>], row: usize, col: usize, change: i32) {
    for r in 0..threats.len() {
        for c in 0..threats.len() {
            if r == row || c == col || r.abs_diff(row) == c.abs_diff(col) {
                threats[r][c] += change;
            }
        }
    }
}

fn search(board: &mut Board, threats: &mut [Vec<i32>], row: usize) -> bool {
    if row == board.size() {
        return true;
    }
    if board.queens().iter().any(|queen| queen.0 == row) {
        return search(board, threats, row + 1);
    }
    for col in 0..board.size() {
        if threats[row][col] == 0 {
            board.place(row, col);
            mark(threats, row, col, 1);
            if search(board, threats, row + 1) {
                return true;
            }
            mark(threats, row, col, -1);
            board.remove(row, col);
        }
    }
    false
}
