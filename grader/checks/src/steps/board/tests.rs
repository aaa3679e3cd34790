use std::collections::BTreeSet;

use fastrand::Rng;

use super::script::{Edit, Look, Script};
use crate::board::Square;
use crate::steps::fuzz::accepted_damage;

#[test]
fn only_the_queens_of_a_plain_set_are_accepted() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let (size, mut edits, mut set) = (rng.usize(1..5), Vec::new(), BTreeSet::new());
        for _ in 0..rng.usize(..9) {
            let (square, places) = (Square::new(rng.usize(..size), rng.usize(..size)), rng.bool());
            edits.push(if places { Edit::Place(square) } else { Edit::Remove(square) });
            let _ = if places { set.insert(square) } else { set.remove(&square) };
        }
        let mut right = vec![set.len()];
        right.extend(set.iter().flat_map(|queen| [queen.row, queen.col]));
        let script = Script::new(size, edits, [Look::HasQueen, Look::Queens][rng.usize(..2)]);
        for accepted in accepted_damage(&script, &right, &mut rng) {
            assert!(accepted.starts_with(&right), "{script:?} accepts {accepted:?}");
        }
    }
}
