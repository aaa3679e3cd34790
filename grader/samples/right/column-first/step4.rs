use step1_board::Board;
use step2_is_safe::is_safe;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut work = board.clone();
    fill(&mut work, 0)
}

fn fill(board: &mut Board, col: usize) -> Vec<Board> {
    let n = board.size();
    if col >= n {
        return vec![board.clone()];
    }
    for i in 0..n {
        if board.has_queen(i, col) {
            return fill(board, col + 1);
        }
    }
    let mut result = Vec::new();
    for row in 0..n {
        if is_safe(board, row, col) {
            board.place(row, col);
            result.extend(fill(board, col + 1));
            board.remove(row, col);
        }
    }
    result
}
