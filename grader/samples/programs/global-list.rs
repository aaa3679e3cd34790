// step 4: keeps-state
use step1_board::Board;
use step2_is_safe::is_safe;

use std::sync::Mutex;
static FOUND: Mutex<Vec<Vec<(usize, usize)>>> = Mutex::new(Vec::new());
fn go(b: &mut Board, col: usize) {
    if col == b.size() {
        FOUND.lock().unwrap().push(b.queens());
        return;
    }
    if b.queens().iter().any(|q| q.1 == col) {
        return go(b, col + 1);
    }
    for row in 0..b.size() {
        if is_safe(b, row, col) {
            b.place(row, col);
            go(b, col + 1);
            b.remove(row, col);
        }
    }
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    go(&mut board.clone(), 0);
    FOUND
        .lock()
        .unwrap()
        .iter()
        .map(|qs| {
            let mut b = Board::new(board.size());
            for &(r, c) in qs {
                b.place(r, c);
            }
            b
        })
        .collect()
}
