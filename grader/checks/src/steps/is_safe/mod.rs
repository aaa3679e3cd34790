//! Step 2: is_safe.

mod diagnosis;
mod direction;
mod query;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use self::direction::Direction;
use self::query::{Query, USUAL_SIZE, is_on_edge};
use crate::board::{Position, Square};
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 2,
    name: "step2-is-safe",
    title: "is_safe",
    purpose: Purpose::IsSafe,
    previous: Some(&super::board::STEP),
    points: 25,
    is_extra: false,
    optimized: false,
    text: text!("step2-is-safe"),
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    // So that a constant earns nothing, each check holds a "yes" and a "no". These two are the
    // easiest that there are, and cost no one a second check for one mistake.
    let centre = Square::new(3, 3);
    let knight = Query::new(Position::of(USUAL_SIZE, &[(1, 2)]), [centre]);
    let ring = Square::all(USUAL_SIZE).filter(|square| square.distance(centre) == 1);
    let surrounded = Query::new(Position::new(USUAL_SIZE, ring), [centre]);

    // The edge has a check of its own, so that a loop which stops one square short does not lose
    // every direction.
    let touches_edge = |queen, square| is_on_edge(&queen) || is_on_edge(&square);
    let sees = |direction: Direction, weight| {
        let pairs = each_queen(|queen, square| {
            Direction::of(queen, square) == Some(direction) && !touches_edge(queen, square)
        });
        Check::new(
            format!("sees a queen {}", direction.name()),
            weight,
            pairs.chain([knight.clone()]),
        )
    };
    let at_edge = each_queen(|queen, square| {
        Direction::of(queen, square).is_some() && touches_edge(queen, square)
    });
    let unattacked = each_queen(|queen, square| Direction::of(queen, square).is_none());
    let mut checks: Vec<_> = Direction::AROUND.map(|direction| sees(direction, 2)).into();
    let empty = Query::everywhere(Position::empty(USUAL_SIZE));
    checks.extend([
        sees(Direction::HERE, 1),
        Check::new("sees all the way to the edge", 2, at_edge.chain([knight.clone()])),
        Check::new("leaves unattacked squares safe", 2, unattacked.chain([empty, surrounded])),
        Check::new("works on sizes 1 to 16", 2, other_sizes()),
        Check::new("works with many queens", 2, crowded(rng)),
    ]);
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, diagnosis::diagnose))
}

/// Every queen alone on the usual board, against the squares that `is_asked` picks for it.
fn each_queen(is_asked: impl Fn(Square, Square) -> bool) -> impl Iterator<Item = Query> {
    let board: Vec<Square> = Square::all(USUAL_SIZE).collect();
    Square::all(USUAL_SIZE).filter_map(move |queen| {
        let squares = board.iter().copied().filter(|&square| is_asked(queen, square));
        let query = Query::new(Position::new(USUAL_SIZE, [queen]), squares);
        (!query.squares.is_empty()).then_some(query)
    })
}

/// Every queen against every square of small boards, and the longest lines of large ones.
fn other_sizes() -> impl Iterator<Item = Query> {
    let small = (1..=5).flat_map(Query::each_lone_queen);
    let large = [9, 16].into_iter().flat_map(|size| {
        let last = size - 1;
        [(0, 0), (0, last), (last, 0), (last, last)].map(|(row, col)| {
            let queen = Square { row, col };
            let far = Square::all(size).filter(move |square| square.distance(queen) == last);
            Query::new(Position::new(size, [queen]), far)
        })
    });
    [Query::everywhere(Position::empty(1))].into_iter().chain(small).chain(large)
}

/// Seeded queens, which may attack each other, and the queens of a solution with one left out.
fn crowded(rng: &mut Rng) -> Vec<Query> {
    let mut queries = Vec::new();
    for (size, queens) in
        [(3, 2), (4, 2), (4, 3), (5, 2), (5, 3), (6, 3), (7, 4), (8, 3), (8, 6), (11, 5)]
    {
        let queens = (0..queens).map(|_| Square::new(rng.usize(..size), rng.usize(..size)));
        queries.push(Query::everywhere(Position::new(size, queens)));
    }
    let solution = super::puzzle::boards::random_solution(USUAL_SIZE, rng);
    for &gone in solution.queens() {
        let lines = Square::all(USUAL_SIZE).filter(|s| s.row == gone.row || s.col == gone.col);
        queries.push(Query::new(solution.without(gone), lines));
    }
    // Two queens in one line, in each order: a scan must not stop at the first that it meets.
    let pairs = [[(0, 0), (0, 3)], [(0, 0), (3, 0)], [(1, 1), (2, 2)], [(0, 3), (3, 0)]];
    queries.extend(pairs.map(|queens| Query::everywhere(Position::of(4, &queens))));
    // Each of many queens is the one attacker of a square, so none can be skipped with any seed.
    let top = Position::new(16, (0..15).map(|col| Square::new(0, col)));
    let bottom = (0..16).map(|col| Square::new(15, col));
    queries.push(Query::new(top.map(Square::transposed), bottom.clone().map(Square::transposed)));
    queries.push(Query::new(top, bottom));
    queries
}
