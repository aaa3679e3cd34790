//! The puzzles that are set. Half of a large one is given, so any order of search is quick.

use std::iter;

use fastrand::Rng;

use super::grid::Grid;

pub fn proper(size: usize, rng: &mut Rng) -> Grid {
    first_with(1, || rubbed_out(size, rng))
}

pub fn ambiguous(size: usize, rng: &mut Rng) -> Grid {
    first_with(2, || rubbed_out(size, rng))
}

/// No given digits clash, and yet there is no solution.
pub fn hopeless(size: usize, rng: &mut Rng) -> Grid {
    first_with(0, || {
        let grid = rubbed_out(size, rng);
        let open = grid.open_cells();
        let mut changed =
            (0..size * size).map(|_| grid.with(open[rng.usize(..open.len())], rng.usize(1..=size)));
        changed.find(|it| it.clash().is_none()).unwrap_or(grid.clone())
    })
}

/// For each digit in turn, a grid that lacks only that one.
pub fn one_short(size: usize) -> Vec<Grid> {
    let full = filled(size, &mut Rng::with_seed(0));
    (1..=size)
        .flat_map(|digit| full.cells.iter().rposition(|&it| it == digit))
        .map(|at| full.with(at, 0))
        .collect()
}

fn first_with(solutions: usize, draw: impl FnMut() -> Grid) -> Grid {
    iter::repeat_with(draw)
        .find(|grid| grid.two_solutions().len() == solutions)
        .expect("the draws never end")
}

fn rubbed_out(size: usize, rng: &mut Rng) -> Grid {
    let mut grid = filled(size, rng);
    let rubbed = shuffled(size * size, rng).into_iter().take(if size == 4 { 11 } else { 42 });
    rubbed.for_each(|at| grid.cells[at] = 0);
    grid
}

/// A staircase of digits, with its digits, lines and bands shuffled.
fn filled(size: usize, rng: &mut Rng) -> Grid {
    let side = size.isqrt();
    let mut lines = || -> Vec<usize> {
        let bands = shuffled(side, rng).into_iter();
        bands
            .flat_map(|band| shuffled(side, rng).into_iter().map(move |line| band * side + line))
            .collect()
    };
    let (rows, cols, digits) = (lines(), lines(), shuffled(size, rng));
    let digit = |at: usize| {
        let (row, col) = (rows[at / size], cols[at % size]);
        1 + digits[(row % side * side + row / side + col) % size]
    };
    Grid { size, cells: (0..size * size).map(digit).collect() }
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut numbers = Vec::from_iter(0..count);
    rng.shuffle(&mut numbers);
    numbers
}
