// step 3: never-succeeds
use step1_board::Board;
use step2_is_safe::is_safe;

fn attempt(board: &mut Board, open: &[usize]) -> bool {
    let Some((&col, rest)) = open.split_first() else {
        return true;
    };
    for row in 0..board.size() {
        if is_safe(board, row, col) {
            board.place(row, col);
            attempt(board, rest);
            board.remove(row, col);
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    let open: Vec<usize> =
        (0..board.size()).filter(|&c| board.queens().iter().all(|q| q.1 != c)).collect();
    attempt(board, &open)
}
