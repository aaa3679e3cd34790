use step1_board::{Board, square_at};
use step2_is_safe::is_safe;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut found = Vec::new();
    decide(&mut board.clone(), 0, board.size() - board.queens().len(), &mut found);
    found
}

/// Each square either gets a queen or does not.
fn decide(board: &mut Board, index: usize, missing: usize, found: &mut Vec<Board>) {
    if missing == 0 {
        found.push(board.clone());
    } else if index < board.size() * board.size() {
        let (row, col) = square_at(index, board.size());
        if is_safe(board, row, col) {
            board.place(row, col);
            decide(board, index + 1, missing - 1, found);
            board.remove(row, col);
        }
        decide(board, index + 1, missing, found);
    }
}
