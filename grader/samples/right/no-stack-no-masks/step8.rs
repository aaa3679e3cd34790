//! No bitmasks at all: step 4's search, column by column, on a `Board`.

use step1_board::Board;
use step2_is_safe::is_safe;

pub fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    fill(&mut Board::new(size), 0, blocked)
}

fn fill(board: &mut Board, col: usize, blocked: &[(usize, usize)]) -> u64 {
    if col == board.size() {
        return 1;
    }
    let mut total = 0;
    for row in 0..board.size() {
        if is_safe(board, row, col) && !blocked.contains(&(row, col)) {
            board.place(row, col);
            total += fill(board, col + 1, blocked);
            board.remove(row, col);
        }
    }
    total
}
