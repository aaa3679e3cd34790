use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let mut safe = true;
    for r in 0..board.size() {
        for c in 0..board.size() {
            if board.has_queen(r, c) {
                if r == row || c == col || r + c == row + col || r + col == row + c {
                    safe = false;
                }
            }
        }
    }
    safe
}
