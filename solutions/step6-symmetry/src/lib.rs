//! Step 6: from 92 solutions to 12 families.

use step1_board::Board;
use step4_all_solutions::all_solutions;

/// The board turned a quarter clockwise.
pub fn rotate(board: &Board) -> Board {
    let last = board.size() - 1;
    let mut turned = Board::new(board.size());
    for (row, col) in board.queens() {
        turned.place(col, last - row); // The top row becomes the last column.
    }
    turned
}

/// The board mirrored left to right.
pub fn mirror(board: &Board) -> Board {
    let last = board.size() - 1;
    let mut mirrored = Board::new(board.size());
    for (row, col) in board.queens() {
        mirrored.place(row, last - col);
    }
    mirrored
}

/// One solution from each family: the first that the search finds.
pub fn fundamental(size: usize) -> Vec<Board> {
    let mut kept = Vec::new();
    for solution in all_solutions(&Board::new(size)) {
        let is_known = family(&solution).iter().any(|relative| kept.contains(relative));
        if !is_known {
            kept.push(solution);
        }
    }
    kept
}

/// The four turns of a board, and the mirror image of each. Some of the eight may be equal.
fn family(board: &Board) -> Vec<Board> {
    let mut members = Vec::new();
    let mut turned = board.clone();
    for _ in 0..4 {
        turned = rotate(&turned);
        members.push(mirror(&turned));
        members.push(turned.clone());
    }
    members
}
