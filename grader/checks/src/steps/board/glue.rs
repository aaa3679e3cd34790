use queens_probe::Exchange;
use step1_board::{Board, square_at};

fn has_its_traits<T: Clone + std::fmt::Debug + Eq>(_: &T) {}

fn later_steps_do_this(board: &Board, board_to_change: &mut Board) {
    has_its_traits(board);
    let _: usize = board.size();
    let _: bool = board.has_queen(0, 0);
    let _: Vec<(usize, usize)> = board.queens();
    board_to_change.place(0, 0);
    board_to_change.remove(0, 0);
    let _: Board = Board::new(1);
    let _: (usize, usize) = square_at(0, 1);
}

pub fn answer(call: &str, exchange: &mut Exchange) {
    let size = exchange.take();
    if call == "square_at" {
        let square = square_at(exchange.take(), size);
        return exchange.give_pairs(&[square]);
    }
    let mut board: Board = Board::new(size);
    let mut edits = exchange.take();
    while edits > 0 {
        let (places, row, col) = (exchange.take() == 1, exchange.take(), exchange.take());
        if !places {
            board.remove(row, col);
        } else if call == "copy" && edits == 1 {
            board.clone().place(row, col);
        } else {
            board.place(row, col);
        }
        edits -= 1;
    }
    if call == "equals" {
        let other = take_board!(exchange);
        return exchange.give((board == other) as u64);
    }
    if call == "size" {
        let size: usize = board.size();
        return exchange.give(size as u64);
    }
    if call == "queens" {
        let queens: Vec<(usize, usize)> = board.queens();
        return exchange.give_pairs(&queens);
    }
    let (mut found, mut index) = (Vec::new(), 0);
    while index < size * size {
        if board.has_queen(index / size, index % size) {
            found.push((index / size, index % size));
        }
        index += 1;
    }
    exchange.give_pairs(&found);
}
