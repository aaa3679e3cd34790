// step 4: searches-everything
use step1_board::Board;
use step2_is_safe::is_safe;

fn go(b: &mut Board, row: usize, out: &mut Vec<Board>) {
    if row == b.size() {
        out.push(b.clone());
        return;
    }
    for col in 0..b.size() {
        if is_safe(b, row, col) {
            b.place(row, col);
            go(b, row + 1, out);
            b.remove(row, col);
        }
    }
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut out = vec![];
    go(&mut Board::new(board.size()), 0, &mut out);
    out.retain(|s| board.queens().iter().all(|&(r, c)| s.has_queen(r, c)));
    out
}
