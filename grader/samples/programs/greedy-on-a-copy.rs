// step 3: no-second-try
use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let n = board.size();
    let mut work = board.clone();
    for i in 0..n * n {
        if is_safe(&work, i / n, i % n) {
            work.place(i / n, i % n);
        }
    }
    if work.queens().len() == n {
        *board = work;
        return true;
    }
    false
}
