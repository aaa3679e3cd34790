use step1_board::Board;
use step2_is_safe::is_safe;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let Some(row) = board.last_open_row() else { return vec![board.clone()] };
    (0..board.size())
        .filter(|&col| is_safe(board, row, col))
        .flat_map(|col| all_solutions(&board.with(row, col)))
        .collect()
}
