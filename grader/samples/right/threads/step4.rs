//! A thread for each square of the first open row. The solutions arrive in any order.

use std::sync::mpsc::{Sender, channel};
use std::thread;

use step1_board::Board;
use step2_is_safe::is_safe;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let (found, solutions) = channel();
    explore(board.clone(), found, true);
    solutions.iter().collect()
}

fn explore(board: Board, found: Sender<Board>, is_first: bool) {
    let size = board.size();
    let Some(row) = (0..size).find(|&row| !(0..size).any(|col| board.has_queen(row, col))) else {
        return found.send(board).unwrap();
    };
    for col in (0..size).filter(|&col| is_safe(&board, row, col)) {
        let (mut next, found) = (board.clone(), found.clone());
        next.place(row, col);
        if is_first {
            thread::spawn(move || explore(next, found, false));
        } else {
            explore(next, found, false);
        }
    }
}
