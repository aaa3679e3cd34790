use queens_probe::Exchange;
use step7_stack::{Event, Search, threatened};

fn has_its_traits<T: Copy + std::fmt::Debug + Eq>(_: &T) {}

pub fn answer(call: &str, exchange: &mut Exchange) {
    let board = take_board!(exchange);
    if call == "threatened" {
        let squares: Vec<(usize, usize)> = threatened(&board);
        return exchange.give_pairs(&squares);
    }
    let mut search: Search = Search::new(&board);
    let mut left = exchange.take();
    while left > 0 {
        let Some(event) = Iterator::next(&mut search) else { return };
        has_its_traits(&event);
        let (kind, row, col): (u64, usize, usize) = match event {
            Event::Place(row, col) => (0, row, col),
            Event::TakeBack(row, col) => (1, row, col),
            Event::Solution => (2, 0, 0),
        };
        exchange.give(kind);
        exchange.give(row as u64);
        exchange.give(col as u64);
        left -= 1;
    }
}
