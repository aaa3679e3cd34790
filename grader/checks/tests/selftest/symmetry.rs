//! Turns and mirrorings, and the symmetric boards of the race.

use std::collections::HashSet;

use pretty_assertions::assert_eq;
use queens_checks::blocked::BlockedBoard;
use queens_checks::board::{Position, Square};
use queens_checks::motion::{Motion, families};
use queens_checks::search::solutions;

#[test]
fn the_motions_are_the_four_turns_and_their_mirror_images() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..200 {
        let size = random.usize(1..20);
        let square = Square::new(random.usize(..size), random.usize(..size));
        let mut turned = square;
        for (turn, mirrored) in Motion::TURNS.into_iter().zip(&Motion::ALL[4..]) {
            assert_eq!(turn.square(square, size), turned);
            assert_eq!(
                mirrored.square(square, size),
                Square::new(turned.row, size - 1 - turned.col)
            );
            turned = Square::new(turned.col, size - 1 - turned.row);
        }
    }
}

#[test]
fn the_numbers_of_families_are_the_published_ones() {
    let count =
        |size, motions: &[Motion]| families(&solutions(&Position::empty(size)), motions).len();
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7, 8].map(|size| count(size, &Motion::ALL)),
        [1, 0, 0, 1, 2, 1, 6, 12]
    );
    assert_eq!(count(8, &Motion::TURNS), 24);
    assert_eq!(count(8, &[Motion::Stay, Motion::LeftToRight]), 46);
}

#[test]
fn the_races_boards_keep_the_stubs_promises_and_follow_the_seed() {
    let mut seen = HashSet::new();
    for board in (0..50).flat_map(BlockedBoard::for_race) {
        let blocked = Position::new(board.size, board.blocked.iter().copied());
        assert_eq!(blocked.queens().len(), board.blocked.len(), "each square once");
        assert!(Motion::ALL.iter().all(|motion| motion.position(&blocked) == blocked));
        assert!(board.size <= 16 && seen.insert(blocked));
    }
}
