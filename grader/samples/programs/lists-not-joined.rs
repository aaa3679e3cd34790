// step 4: never-saves
use step1_board::Board;
use step2_is_safe::is_safe;

fn from_row(b: Board, row: usize) -> Vec<Board> {
    if row == b.size() {
        return vec![b];
    }
    if b.queens().iter().any(|q| q.0 == row) {
        return from_row(b, row + 1);
    }
    let found = Vec::new();
    for col in 0..b.size() {
        if is_safe(&b, row, col) {
            let mut next = b.clone();
            next.place(row, col);
            from_row(next, row + 1);
        }
    }
    found
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    from_row(board.clone(), 0)
}
