use step1_board::Board;

const WAYS: &[(i32, i32)] = &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (-1, 1), (1, 1)];

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let n = board.size() as i32;
    for &(di, dj) in WAYS {
        let (mut i, mut j) = (row as i32, col as i32);
        while i >= 0 && j >= 0 && i < n && j < n {
            if board.has_queen(i as usize, j as usize) {
                return false;
            }
            i += di;
            j += dj;
        }
    }
    true
}
