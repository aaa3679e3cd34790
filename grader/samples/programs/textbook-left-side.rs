// step 2: only-left
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for i in 0..col {
        if board.has_queen(row, i) {
            return false;
        }
    }
    let (mut i, mut j) = (row as isize, col as isize);
    while i >= 0 && j >= 0 {
        if board.has_queen(i as usize, j as usize) {
            return false;
        }
        i -= 1;
        j -= 1;
    }
    let (mut i, mut j) = (row, col as isize);
    while j >= 0 && i < board.size() {
        if board.has_queen(i, j as usize) {
            return false;
        }
        i += 1;
        j -= 1;
    }
    true
}
