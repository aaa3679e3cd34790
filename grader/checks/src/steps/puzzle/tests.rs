use fastrand::Rng;

use super::boards;
use super::case::{Puzzle, Task};
use crate::board::Position;
use crate::search;
use crate::steps::fuzz::{accepted_damage, answer};

fn numbers(board: &Position) -> impl Iterator<Item = usize> {
    let queens = board.queens().iter().flat_map(|queen| [queen.row, queen.col]);
    [board.size(), board.queens().len()].into_iter().chain(queens)
}

#[test]
fn any_solution_in_any_order_is_accepted_and_nothing_else() {
    let mut rng = Rng::with_seed(3);
    for given in [boards::empty(&[1, 2, 4, 5]), boards::with_few_queens(&mut rng)].concat() {
        let sorted = |mut boards: Vec<Position>| {
            boards.sort();
            boards
        };
        let mut solutions = search::solutions(&given);
        rng.shuffle(&mut solutions);

        let all = Puzzle { task: Task::All, given: given.clone() };
        let right: Vec<usize> =
            [solutions.len()].into_iter().chain(solutions.iter().flat_map(numbers)).collect();
        for accepted in accepted_damage(&all, &right, &mut rng) {
            let boards = all.attempt(&answer(accepted)).unwrap().boards;
            assert_eq!(sorted(boards), sorted(solutions.clone()));
        }

        let one = Puzzle { task: Task::One, given: given.clone() };
        let board = numbers(solutions.first().unwrap_or(&given));
        let right: Vec<usize> = [solutions.len().min(1)].into_iter().chain(board).collect();
        for accepted in accepted_damage(&one, &right, &mut rng) {
            let attempt = one.attempt(&answer(accepted)).unwrap();
            match attempt.left {
                Some(left) => assert!(left == given && solutions.is_empty()),
                None => assert!(solutions.contains(&attempt.boards[0])),
            }
        }
    }
}

#[test]
fn with_any_seed_given_queens_are_at_peace_and_large_boards_can_be_finished() {
    for mut rng in (0..20).map(Rng::with_seed) {
        assert!(boards::with_few_queens(&mut rng).iter().all(|board| board.clash().is_none()));
        for board in boards::nearly_full(&mut rng) {
            assert!(search::first_solution(&board).is_some_and(|full| full.is_solution()));
        }
    }
}
