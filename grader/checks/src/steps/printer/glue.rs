use queens_probe::Exchange;
use step1_board::Board;
use step5_printer::{all_solutions_text, matrix, one_solution_text, picture};

fn later_steps_do_this(board: &mut Board) {
    let _: [String; 3] = [matrix(board), picture(board), matrix(board)];
    let _: [String; 2] = [one_solution_text(1), all_solutions_text(1)];
}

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
