// step 2: missing-direction
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let n = board.size();
    let hit = |(r, c)| board.has_queen(r, c);
    !((0..n).any(|i| hit((row, i)) || hit((i, col)))
        || (row..0).zip(col..0).any(hit)
        || (0..=row).rev().zip(col..n).any(hit)
        || (row..n).zip((0..=col).rev()).any(hit)
        || (row..n).zip(col..n).any(hit))
}
