// step 3: no-base-case
use step1_board::Board;
use step2_is_safe::is_safe;

fn next(board: &mut Board, filled: &[bool], row: usize) -> bool {
    if filled[row] {
        return next(board, filled, row + 1);
    }
    for col in 0..board.size() {
        if is_safe(board, row, col) {
            board.place(row, col);
            if next(board, filled, row + 1) {
                return true;
            }
            board.remove(row, col);
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    let mut filled = vec![false; board.size()];
    for (r, _) in board.queens() {
        filled[r] = true;
    }
    next(board, &filled, 0)
}
