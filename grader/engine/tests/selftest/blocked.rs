//! Seeded boards with blocked squares, against the plain counter.

use std::collections::BTreeSet;

use queens_engine::MAX_SIZE;

use crate::{count, plain};

type Square = (usize, usize);

/// The squares that a blocked square brings with it, given the number of the last row.
type Images = fn(Square, usize) -> Vec<Square>;

const NO_SYMMETRY: Images = |square, _| vec![square];
const FULL_SYMMETRY: Images = |(row, col), last| {
    let mirrored = [(row, col), (row, last - col), (last - row, col), (last - row, last - col)];
    mirrored.into_iter().flat_map(|(row, col)| [(row, col), (col, row)]).collect()
};

/// Blocks seeded squares, each with its images, until they cover this share of the board.
fn blocked(size: usize, percent: usize, images: Images, seed: u64) -> Vec<Square> {
    let mut state = seed;
    let mut line = || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % size
    };
    let mut squares = BTreeSet::new();
    while 100 * squares.len() < percent * size * size {
        squares.extend(images((line(), line()), size - 1));
    }
    squares.into_iter().collect()
}

fn agreed_total(size: usize, blocked: &[Square]) -> u64 {
    let total = plain::count(size, blocked);
    assert_eq!(count(size, blocked), total, "size {size}, blocked {blocked:?}");
    total
}

fn check_small_boards(images: Images) {
    let mut solvable = 0;
    for size in 1..=12 {
        for seed in 0..40 {
            let percent = 1 + seed as usize / 2;
            solvable += usize::from(agreed_total(size, &blocked(size, percent, images, seed)) > 0);
        }
    }
    assert!(solvable > 200, "only {solvable} boards had a solution");
}

#[test]
fn lopsided_boards_agree_with_the_plain_counter() {
    check_small_boards(NO_SYMMETRY);
}

#[test]
fn symmetric_boards_agree_with_the_plain_counter() {
    check_small_boards(FULL_SYMMETRY);
}

#[test]
fn partly_symmetric_boards_are_not_taken_for_symmetric() {
    check_small_boards(|(row, col), _| vec![(row, col), (col, row)]);
    check_small_boards(|(row, col), last| {
        vec![(row, col), (row, last - col), (last - row, col), (last - row, last - col)]
    });
    check_small_boards(|(row, col), last| {
        vec![(row, col), (col, last - row), (last - row, last - col), (last - col, row)]
    });
}

#[test]
fn large_boards_agree_with_the_plain_counter() {
    for size in 13..=MAX_SIZE {
        // Larger boards are blocked more, to keep the plain counter quick.
        let percent = 20 + 6 * (size - 13);
        for images in [NO_SYMMETRY, FULL_SYMMETRY] {
            let solvable =
                (0..50).any(|seed| agreed_total(size, &blocked(size, percent, images, seed)) > 0);
            assert!(solvable, "no board of size {size} had a solution");
        }
    }
}

#[test]
fn a_blocked_line_leaves_no_solution() {
    for size in 1..=9 {
        for line in 0..size {
            assert_eq!(count(size, &(0..size).map(|col| (line, col)).collect::<Vec<_>>()), 0);
            assert_eq!(count(size, &(0..size).map(|row| (row, line)).collect::<Vec<_>>()), 0);
        }
    }
}

#[test]
fn a_square_may_be_blocked_twice() {
    assert_eq!(count(8, &[(0, 0), (0, 0)]), 88);
}
