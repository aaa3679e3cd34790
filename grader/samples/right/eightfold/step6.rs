//! Keeps the last board of each family, by striking off the relatives of each one that it keeps.

use step1_board::Board;
use step4_all_solutions::all_solutions;

fn copied(board: &Board, source: impl Fn(usize, usize) -> (usize, usize)) -> Board {
    let mut copy = Board::new(board.size());
    for row in 0..board.size() {
        for col in 0..board.size() {
            let (from_row, from_col) = source(row, col);
            if board.has_queen(from_row, from_col) {
                copy.place(row, col);
            }
        }
    }
    copy
}

pub fn rotate(board: &Board) -> Board {
    copied(board, |row, col| (board.size() - 1 - col, row))
}

pub fn mirror(board: &Board) -> Board {
    copied(board, |row, col| (row, board.size() - 1 - col))
}

pub fn fundamental(size: usize) -> Vec<Board> {
    let (mut left, mut kept) = (all_solutions(&Board::new(size)), Vec::new());
    while let Some(mut board) = left.pop() {
        for _ in 0..4 {
            board = rotate(&board);
            let image = mirror(&board);
            left.retain(|other| *other != board && *other != image);
        }
        kept.push(mirror(&board));
    }
    kept
}
