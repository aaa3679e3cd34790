use step1_board::Board;
use step2_is_safe::rules::attack::Attacks;

pub fn solve(board: &mut Board) -> bool {
    completed(board.clone()).map(|solution| *board = solution).is_some()
}

fn completed(board: Board) -> Option<Board> {
    let Some(row) = board.last_open_row() else { return Some(board) };
    (0..board.size())
        .filter(|&col| !board.attacks((row, col)))
        .find_map(|col| completed(board.with(row, col)))
}
