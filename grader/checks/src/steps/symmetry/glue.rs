use queens_probe::Exchange;
use step1_board::Board;
use step6_symmetry::{fundamental, mirror, rotate};

pub fn answer(call: &str, exchange: &mut Exchange) {
    if call == "fundamental" {
        let boards: Vec<Board> = fundamental(exchange.take());
        return give_boards!(exchange, &boards);
    }
    let board = take_board!(exchange);
    let image: Board = if call == "rotate" { rotate(&board) } else { mirror(&board) };
    give_board!(exchange, &image);
}
