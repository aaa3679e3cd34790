pub mod rules;

use step1_board::Board;

use crate::rules::attack::Attacks;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    !board.attacks((row, col))
}
