use queens_probe::Exchange;
use step5_printer::{all_solutions_text, matrix, one_solution_text, picture};

pub fn answer(call: &str, exchange: &mut Exchange) {
    let text: String = match call {
        "one_solution_text" => one_solution_text(exchange.take()),
        "all_solutions_text" => all_solutions_text(exchange.take()),
        _ => {
            let board = take_board!(exchange);
            if call == "matrix" { matrix(&board) } else { picture(&board) }
        }
    };
    exchange.give_text(&text);
}
