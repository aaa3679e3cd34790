// step 2: stops-short
use step1_board::Board;

fn clear(board: &Board, r: isize, c: isize, dr: isize, dc: isize) -> bool {
    let n = board.size() as isize;
    if r <= 0 || c <= 0 || r >= n || c >= n {
        return true;
    }
    !board.has_queen(r as usize, c as usize) && clear(board, r + dr, c + dc, dr, dc)
}

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for i in 0..board.size() {
        if board.has_queen(i, col) || board.has_queen(row, i) {
            return false;
        }
    }
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .iter()
        .all(|&(dr, dc)| clear(board, row as isize + dr, col as isize + dc, dr, dc))
}
