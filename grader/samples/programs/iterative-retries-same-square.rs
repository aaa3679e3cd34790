// step 3: never-ends
use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let n = board.size();
    let rows: Vec<usize> = (0..n).filter(|&r| !(0..n).any(|c| board.has_queen(r, c))).collect();
    let mut chosen: Vec<usize> = vec![];
    let mut start = 0;
    while chosen.len() < rows.len() {
        let row = rows[chosen.len()];
        if let Some(col) = (start..n).find(|&c| is_safe(board, row, c)) {
            board.place(row, col);
            chosen.push(col);
            start = 0;
        } else if let Some(col) = chosen.pop() {
            board.remove(rows[chosen.len()], col);
            start = col;
        } else {
            return false;
        }
    }
    true
}
