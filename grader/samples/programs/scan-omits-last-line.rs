// step 2: stops-short
use step1_board::Board;

pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    let last = board.size() - 1;
    let mut attackers = 0;
    for r in 0..last {
        for c in 0..last {
            if board.has_queen(r, c)
                && (r == row || c == col || r + c == row + col || r + col == row + c)
            {
                attackers += 1;
            }
        }
    }
    attackers == 0
}
