// step 2: one-past-the-end
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let n = board.size();
    let mut hit = vec![vec![false; n]; n];
    for (r, c) in board.queens() {
        for i in 0..=n {
            hit[r][i] = true;
            hit[i][c] = true;
        }
        for i in 0..n {
            for j in 0..n {
                if i.abs_diff(r) == j.abs_diff(c) {
                    hit[i][j] = true;
                }
            }
        }
    }
    !hit[row][col]
}
