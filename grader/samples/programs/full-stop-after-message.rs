// step 5: no-solution-line
use step1_board::Board;
use step3_one_solution::solve;

use std::fmt::Write;
const NONE: &str = "Solution does not exist.\n";
pub fn matrix(board: &Board) -> String {
    let mut s = String::new();
    for r in 0..board.size() {
        for c in 0..board.size() {
            write!(s, "{} ", board.has_queen(r, c) as u8).unwrap();
        }
        writeln!(s).unwrap();
    }
    s
}

pub fn picture(board: &Board) -> String {
    matrix(board).replace('1', "Q").replace('0', ".")
}

pub fn one_solution_text(size: usize) -> String {
    let mut b = Board::new(size);
    if !solve(&mut b) {
        return NONE.to_owned();
    }
    matrix(&b)
}

pub fn all_solutions_text(size: usize) -> String {
    let boards = step4_all_solutions::all_solutions(&Board::new(size));
    if boards.is_empty() {
        return "Solution does not exist\n".to_string();
    }
    boards.iter().map(matrix).collect::<Vec<_>>().join("\n")
}
