// step 4: misses-some
use step1_board::Board;
use step2_is_safe::is_safe;

fn finish(b: &mut Board) -> bool {
    let Some(row) = open_row(b) else {
        return true;
    };
    for c in 0..b.size() {
        if is_safe(b, row, c) {
            b.place(row, c);
            if finish(b) {
                return true;
            }
            b.remove(row, c);
        }
    }
    false
}

fn open_row(b: &Board) -> Option<usize> {
    (0..b.size()).find(|&r| b.queens().iter().all(|q| q.0 != r))
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let Some(row) = open_row(board) else {
        return vec![board.clone()];
    };
    let mut out = vec![];
    for c in 0..board.size() {
        if is_safe(board, row, c) {
            let mut b = board.clone();
            b.place(row, c);
            if finish(&mut b) {
                out.push(b);
            }
        }
    }
    out
}
