// step 3: ignores-given
use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let row = board.queens().len();
    if row == board.size() {
        return true;
    }
    for col in 0..board.size() {
        if is_safe(board, row, col) {
            board.place(row, col);
            if solve(board) {
                return true;
            }
            board.remove(row, col);
        }
    }
    false
}
