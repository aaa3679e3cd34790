use step1_board::Board;
use step2_is_safe::is_safe;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut level = vec![board.clone()];
    for row in 0..board.size() {
        if board.queens().iter().any(|queen| queen.0 == row) {
            continue;
        }
        let mut next_level = Vec::new();
        for partial in &level {
            for col in 0..board.size() {
                if is_safe(partial, row, col) {
                    let mut next = partial.clone();
                    next.place(row, col);
                    next_level.push(next);
                }
            }
        }
        level = next_level;
    }
    level
}
