//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step8-bitmask --test examples

use step8_bitmask::count;

/// Every square of a board, except those that are `open`.
fn all_but(size: usize, open: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let squares = (0..size * size).map(|index| (index / size, index % size));
    squares.filter(|square| !open.contains(square)).collect()
}

#[test]
fn small_boards_have_the_totals_of_step_4() {
    let totals: Vec<u64> = (1..=8).map(|size| count(size, &[])).collect();
    assert_eq!(totals, [1, 0, 0, 2, 10, 4, 40, 92]);
}

#[test]
fn four_of_the_92_use_the_top_left_corner() {
    assert_eq!(count(8, &[(0, 0)]), 88);
}

#[test]
fn a_row_may_have_several_blocked_squares() {
    assert_eq!(count(4, &[(1, 0), (1, 3)]), 0);
}

#[test]
fn only_the_open_squares_are_used() {
    assert_eq!(count(3, &all_but(3, &[(0, 0), (1, 2), (2, 1)])), 0);
    assert_eq!(count(4, &all_but(4, &[(0, 1), (1, 3), (2, 0), (3, 2)])), 1);
}

#[test]
fn size_32_fits_in_the_masks() {
    assert_eq!(count(32, &all_but(32, &[])), 0);
}
