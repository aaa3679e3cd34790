// step 2: own-difference
use step1_board::Board;

use std::collections::HashSet;
pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let mut taken = HashSet::new();
    for (r, c) in board.queens() {
        taken.insert(('r', r));
        taken.insert(('c', c));
        taken.insert(('/', r + c));
        taken.insert(('d', r.abs_diff(c)));
    }
    [('r', row), ('c', col), ('/', row + col), ('d', row.abs_diff(col))]
        .iter()
        .all(|line| !taken.contains(line))
}
