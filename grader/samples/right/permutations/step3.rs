//! Tries every way to deal the free columns to the free rows, and tests only whole boards.

use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let (rows, mut cols) = free_lines(board);
    loop {
        if let Some(full) = deal(board, &rows, &cols) {
            *board = full;
            return true;
        }
        if !advance(&mut cols) {
            return false;
        }
    }
}

pub fn free_lines(board: &Board) -> (Vec<usize>, Vec<usize>) {
    let queens = board.queens();
    let rows = (0..board.size()).filter(|&row| queens.iter().all(|queen| queen.0 != row));
    let cols = (0..board.size()).filter(|&col| queens.iter().all(|queen| queen.1 != col));
    (rows.collect(), cols.collect())
}

pub fn deal(board: &Board, rows: &[usize], cols: &[usize]) -> Option<Board> {
    let mut full = board.clone();
    for (&row, &col) in rows.iter().zip(cols) {
        if !is_safe(&full, row, col) {
            return None;
        }
        full.place(row, col);
    }
    Some(full)
}

/// Steps to the next order, as a dictionary would list them.
pub fn advance(order: &mut [usize]) -> bool {
    let Some(tail) = (1..order.len()).rfind(|&i| order[i - 1] < order[i]) else { return false };
    let larger = order.iter().rposition(|&item| item > order[tail - 1]).unwrap();
    order.swap(tail - 1, larger);
    order[tail..].reverse();
    true
}
