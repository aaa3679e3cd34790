// step 3: base-case-early
use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let n = board.size();
    let queens = board.queens();
    if queens.len() >= n - 1 {
        return true;
    }
    let row = (0..n).find(|r| queens.iter().all(|q| q.0 != *r)).unwrap();
    for col in 0..n {
        if !is_safe(board, row, col) {
            continue;
        }
        board.place(row, col);
        if solve(board) {
            return true;
        }
        board.remove(row, col);
    }
    false
}
