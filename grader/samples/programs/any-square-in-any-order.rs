// step 4: repeats
use step1_board::Board;
use step2_is_safe::is_safe;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let n = board.size();
    if board.queens().len() == n {
        return vec![board.clone()];
    }
    let mut out = vec![];
    for r in 0..n {
        for c in 0..n {
            if is_safe(board, r, c) {
                let mut b = board.clone();
                b.place(r, c);
                out.extend(all_solutions(&b));
            }
        }
    }
    out
}
