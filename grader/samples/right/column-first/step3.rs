use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    fill(board, 0)
}

fn fill(board: &mut Board, col: usize) -> bool {
    let n = board.size();
    if col >= n {
        return true;
    }
    for i in 0..n {
        if board.has_queen(i, col) {
            return fill(board, col + 1);
        }
    }
    for row in 0..n {
        if is_safe(board, row, col) {
            board.place(row, col);
            if fill(board, col + 1) {
                return true;
            }
            board.remove(row, col);
        }
    }
    false
}
