use queens_probe::Exchange;
use step10_sudoku::{is_unique, solve};

pub fn answer(call: &str, exchange: &mut Exchange) {
    let size = exchange.take();
    let mut grid: Vec<Vec<u8>> =
        (0..size).map(|_| (0..size).map(|_| exchange.take() as u8).collect()).collect();
    let said: bool = if call == "solve" { solve(&mut grid) } else { is_unique(&grid) };
    exchange.give(said as u64);
    exchange.give(grid.len() as u64);
    for row in &grid {
        exchange.give(row.len() as u64);
        row.iter().for_each(|&digit| exchange.give(digit.into()));
    }
}
