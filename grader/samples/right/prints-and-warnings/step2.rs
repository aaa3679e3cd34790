//! Debug prints left in the inner loops, and code that the compiler warns about.

use std::collections::HashMap;
use step1_board::*;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let mut allQueens = board.queens();
    let unused = 0;
    for k in 0..allQueens.len() {
        let (r, c) = allQueens[k];
        println!("checking ({row}, {col}) against ({r}, {c})");
        let dr = (r as i32 - row as i32).abs();
        let dc = (c as i32 - col as i32).abs();
        if (dr == 0 || dc == 0 || dr == dc) {
            return false;
        }
    }
    return true;
    println!("done");
}

fn old_attempt(board: &Board) -> bool {
    todo!()
}
