use queens_probe::Exchange;
use step1_board::{Board, square_at};

fn has_its_traits<T: Clone + std::fmt::Debug + Eq>(_: &T) {}

pub fn answer(call: &str, exchange: &mut Exchange) {
    let size = exchange.take();
    if call == "square_at" {
        let square = square_at(exchange.take(), size);
        return exchange.give_squares(&[square]);
    }
    let mut board: Board = Board::new(size);
    has_its_traits(&board);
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
    if call == "size" {
        let size: usize = board.size();
        return exchange.give(size as u64);
    }
    if call == "queens" {
        let queens: Vec<(usize, usize)> = board.queens();
        return exchange.give_squares(&queens);
    }
    let (mut found, mut index) = (Vec::new(), 0);
    while index < size * size {
        if board.has_queen(index / size, index % size) {
            found.push((index / size, index % size));
        }
        index += 1;
    }
    exchange.give_squares(&found);
}
