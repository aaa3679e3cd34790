//! Knows nothing of rows: each queen goes on any safe square after the last one.

use step1_board::{Board, square_at};
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let missing = board.size() - board.queens().len();
    add(board, 0, missing)
}

fn add(board: &mut Board, start: usize, missing: usize) -> bool {
    if missing == 0 {
        return true;
    }
    for index in start..board.size() * board.size() {
        let (row, col) = square_at(index, board.size());
        if is_safe(board, row, col) {
            board.place(row, col);
            if add(board, index + 1, missing - 1) {
                return true;
            }
            board.remove(row, col);
        }
    }
    false
}
