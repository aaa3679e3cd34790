// step 4: never-takes-back
use step1_board::Board;
use step2_is_safe::is_safe;

fn go(b: &mut Board, row: usize, out: &mut Vec<Board>) {
    if row == b.size() {
        out.push(b.clone());
        return;
    }
    if b.queens().iter().any(|q| q.0 == row) {
        return go(b, row + 1, out);
    }
    for col in 0..b.size() {
        if is_safe(b, row, col) {
            b.place(row, col);
            go(b, row + 1, out);
        }
    }
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut out = vec![];
    go(&mut board.clone(), 0, &mut out);
    out
}
