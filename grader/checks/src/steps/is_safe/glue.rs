use queens_probe::Exchange;
use step1_board::Board;
use step2_is_safe::is_safe;

fn later_steps_do_this(board: &mut Board) {
    let _: [bool; 2] = [is_safe(board, 0, 0), is_safe(board, 0, 0)];
}

pub fn answer(_: &str, exchange: &mut Exchange) {
    let board = take_board!(exchange);
    let mut left = exchange.take();
    while left > 0 {
        let safe: bool = is_safe(&board, exchange.take(), exchange.take());
        exchange.give(safe as u64);
        left -= 1;
    }
}
