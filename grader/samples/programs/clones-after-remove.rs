// step 4: saved-after-undo
use step1_board::Board;
use step2_is_safe::is_safe;

fn go(b: &mut Board, row: usize, out: &mut Vec<Board>) -> bool {
    if row == b.size() {
        return true;
    }
    if b.queens().iter().any(|q| q.0 == row) {
        return go(b, row + 1, out);
    }
    for col in (0..b.size()).rev() {
        if is_safe(b, row, col) {
            b.place(row, col);
            let full = go(b, row + 1, out);
            b.remove(row, col);
            if full {
                out.push(b.clone());
            }
        }
    }
    false
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut out = vec![];
    if go(&mut board.clone(), 0, &mut out) {
        out.push(board.clone());
    }
    out
}
