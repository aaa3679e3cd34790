//! The boards that the solvers are given.

use fastrand::Rng;

use crate::board::{Position, Square};
use crate::search::Search;

/// How many queens a large board lacks.
pub(super) const OPEN_ROWS: usize = 5;

pub(in crate::steps) fn empty(sizes: &[usize]) -> Vec<Position> {
    sizes.iter().copied().map(Position::empty).collect()
}

/// Boards up to size 8, with and without a solution, the smallest first. Most are fixed, so that
/// what passes with one seed passes with another.
pub(in crate::steps) fn with_few_queens(rng: &mut Rng) -> Vec<Position> {
    let mut boards = small_with_queens();
    for (size, queens) in [(6, 1), (6, 2), (7, 2), (7, 3), (8, 2), (8, 3), (8, 4)] {
        boards.push(some_of(&random_solution(size, rng), queens, rng));
        boards.push(scattered(size, queens.max(2), rng));
    }
    boards
}

/// Each lone queen on sizes 1 to 5, and each part of a solution of size 4.
pub(super) fn small_with_queens() -> Vec<Position> {
    let lone = |size| Square::all(size).map(move |queen| Position::new(size, [queen]));
    let solution = [(0, 1), (1, 3), (2, 0), (3, 2)].map(|(row, col)| Square { row, col });
    let parts = (0..16_u8).filter(|chosen| chosen.count_ones() > 1).map(|chosen| {
        Position::new(4, (0..4).filter(|row| chosen >> row & 1 == 1).map(|row| solution[row]))
    });
    let mut boards: Vec<Position> =
        (1..=4).flat_map(lone).chain(parts).chain(one_short()).collect();
    boards.extend(lone(5));
    boards
}

/// Boards with one queen to go, whose one open square is attacked: on each slant, near and far.
pub(super) fn one_short() -> Vec<Position> {
    let falling = [
        Position::of(2, &[(0, 0)]),
        Position::of(4, &[(0, 0), (1, 3), (2, 1)]),
        Position::of(5, &[(0, 0), (1, 3), (2, 1), (3, 4)]),
        Position::of(5, &[(0, 1), (1, 3), (2, 0), (3, 2)]),
        Position::of(6, &[(0, 0), (1, 2), (2, 4), (3, 1), (4, 3)]),
    ];
    let mirrored = |board: &Position| board.map(|q| Square::new(q.row, board.size() - 1 - q.col));
    let boards = falling.iter().flat_map(|board| [board.clone(), mirrored(board)]);
    boards.filter(|board| crate::search::first_solution(board).is_none()).collect()
}

/// The fixed boards are open along each edge in turn. That is the worst case for a search which
/// heeds a given queen only on reaching it, and each has three solutions, so no seed is harder.
pub(in crate::steps) fn nearly_full(rng: &mut Rng) -> Vec<Position> {
    let columns = [13, 10, 5, 3, 8, 11, 4, 1, 9, 0, 12, 7, 2, 6];
    let (size, queens) = (columns.len(), columns.into_iter().enumerate().skip(OPEN_ROWS));
    let top = Position::new(size, queens.map(|(row, col)| Square { row, col }));
    let bottom = top.map(|queen| Square { row: size - 1 - queen.row, ..queen });
    let edges = [top.map(Square::transposed), bottom.map(Square::transposed), top, bottom];
    let seeded = (10..size).map(|size| some_of(&random_solution(size, rng), size - OPEN_ROWS, rng));
    // A search that ignores given queens fails the small one at once. The hardest go next, so that
    // a search of the whole board uses up only one limit.
    [Position::of(5, &[(3, 0), (4, 2)])].into_iter().chain(edges).chain(seeded).collect()
}

/// A solution drawn from the seed, for a size that has one.
pub(in crate::steps) fn random_solution(size: usize, rng: &mut Rng) -> Position {
    let search = Search::new(&Position::empty(size)).arrange(|row| rng.shuffle(row));
    search.solutions(1).pop().expect("the size has a solution")
}

/// This many queens of a solution, drawn from the seed. None if the size has no solution.
pub fn seeded(size: usize, count: usize, seed: u64) -> Option<Position> {
    let rng = &mut Rng::with_seed(seed);
    (![2, 3].contains(&size)).then(|| some_of(&random_solution(size, rng), count, rng))
}

fn some_of(solution: &Position, count: usize, rng: &mut Rng) -> Position {
    let mut queens = solution.queens().to_vec();
    rng.shuffle(&mut queens);
    Position::new(solution.size(), queens.into_iter().take(count))
}

/// Queens that do not attack each other, whether or not a solution holds them.
fn scattered(size: usize, count: usize, rng: &mut Rng) -> Position {
    (0..count).fold(Position::empty(size), |position, _| {
        let free: Vec<Square> =
            Square::all(size).filter(|&s| position.attacker(s).is_none()).collect();
        rng.choice(free).map_or(position.clone(), |queen| position.with(queen))
    })
}
