use queens_probe::Exchange;
use step1_board::Board;
use step4_all_solutions::all_solutions;

pub fn answer(_: &str, exchange: &mut Exchange) {
    let board = take_board!(exchange);
    let solutions: Vec<Board> = all_solutions(&board);
    give_boards!(exchange, &solutions);
}
