// step 3: allows-attacks
use step1_board::Board;

fn ok(b: &Board, row: usize, col: usize) -> bool {
    b.queens().iter().all(|&(r, c)| r != row && c != col && r + c != row + col)
}

fn go(b: &mut Board, col: usize) -> bool {
    if col == b.size() {
        return true;
    }
    if (0..b.size()).any(|r| b.has_queen(r, col)) {
        return go(b, col + 1);
    }
    for row in 0..b.size() {
        if ok(b, row, col) {
            b.place(row, col);
            if go(b, col + 1) {
                return true;
            }
            b.remove(row, col);
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    go(board, 0)
}
