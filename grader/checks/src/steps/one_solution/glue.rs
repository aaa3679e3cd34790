use queens_probe::Exchange;
use step1_board::Board;
use step3_one_solution::solve;

fn later_steps_do_this(board: &mut Board) {
    let _: [bool; 2] = [solve(board), solve(board)];
}

pub fn answer(_: &str, exchange: &mut Exchange) {
    let mut board = take_board!(exchange);
    let solved: bool = solve(&mut board);
    exchange.give(solved as u64);
    give_board!(exchange, &board);
}
