// step 4: stops-at-first
use step1_board::Board;
use step2_is_safe::is_safe;

use std::collections::VecDeque;
pub fn all_solutions(board: &Board) -> Vec<Board> {
    let n = board.size();
    let mut out = vec![];
    let mut queue = VecDeque::from([(board.clone(), 0)]);
    while let Some((b, col)) = queue.pop_front() {
        if col == n {
            out.push(b);
            break;
        }
        if (0..n).any(|r| b.has_queen(r, col)) {
            queue.push_back((b, col + 1));
            continue;
        }
        for r in 0..n {
            if is_safe(&b, r, col) {
                let mut c = b.clone();
                c.place(r, col);
                queue.push_back((c, col + 1));
            }
        }
    }
    out
}
