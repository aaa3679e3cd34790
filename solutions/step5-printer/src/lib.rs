//! Step 5: turn boards into text.

use step1_board::Board;
use step3_one_solution::solve;
use step4_all_solutions::all_solutions;

const NO_SOLUTION: &str = "Solution does not exist\n";

/// The board with `1` for a queen and `0` for an empty square.
pub fn matrix(board: &Board) -> String {
    draw(board, '1', '0')
}

/// The board with `Q` for a queen and `.` for an empty square.
pub fn picture(board: &Board) -> String {
    draw(board, 'Q', '.')
}

/// The matrix of one solution for this size.
pub fn one_solution_text(size: usize) -> String {
    let mut board = Board::new(size);
    if solve(&mut board) { matrix(&board) } else { NO_SOLUTION.to_string() }
}

/// The matrices of all the solutions for this size, with an empty line between them.
pub fn all_solutions_text(size: usize) -> String {
    let solutions = all_solutions(&Board::new(size));
    if solutions.is_empty() {
        return NO_SOLUTION.to_string();
    }
    let matrices: Vec<String> = solutions.iter().map(matrix).collect();
    // Each matrix ends in a newline already, so one more makes the empty line.
    matrices.join("\n")
}

fn draw(board: &Board, queen: char, empty: char) -> String {
    let mut text = String::new();
    for row in 0..board.size() {
        for col in 0..board.size() {
            if col > 0 {
                text.push(' ');
            }
            text.push(if board.has_queen(row, col) { queen } else { empty });
        }
        text.push('\n');
    }
    text
}
