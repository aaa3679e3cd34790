use queens_probe::Exchange;
use step3_one_solution::solve;

pub fn answer(_: &str, exchange: &mut Exchange) {
    let mut board = take_board!(exchange);
    let solved: bool = solve(&mut board);
    exchange.give(solved as u64);
    give_board!(exchange, &board);
}
