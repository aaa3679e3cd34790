use step1_board::Board;
use step3_one_solution::{advance, deal, free_lines};

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let (rows, mut cols) = free_lines(board);
    let mut found = Vec::from_iter(deal(board, &rows, &cols));
    while advance(&mut cols) {
        found.extend(deal(board, &rows, &cols));
    }
    found
}
