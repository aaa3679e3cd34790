use queens_probe::Exchange;
use step1_board::Board;
use step4_all_solutions::all_solutions;

fn later_steps_do_this(board: &mut Board) {
    let _: [Vec<Board>; 2] = [all_solutions(board), all_solutions(board)];
}

pub fn answer(_: &str, exchange: &mut Exchange) {
    let board = take_board!(exchange);
    let solutions: Vec<Board> = all_solutions(&board);
    give_boards!(exchange, &solutions);
}
