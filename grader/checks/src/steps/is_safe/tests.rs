use fastrand::Rng;

use super::query::Query;
use crate::board::{Position, Square};
use crate::steps::fuzz::accepted_damage;

#[test]
fn only_the_squares_that_share_no_line_with_a_queen_may_be_called_safe() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let size = rng.usize(1..7);
        let queens = (0..rng.usize(..3)).map(|_| Square::new(rng.usize(..size), rng.usize(..size)));
        let query = Query::everywhere(Position::new(size, queens));
        let is_safe = |square| usize::from(query.position.attacker(square).is_none());
        let right: Vec<usize> = Square::all(size).map(is_safe).collect();
        for accepted in accepted_damage(&query, &right, &mut rng) {
            let flags: Vec<usize> = accepted.iter().map(|&number| number.min(1)).collect();
            assert!(flags.starts_with(&right), "{query:?} accepts {accepted:?}");
        }
    }
}
