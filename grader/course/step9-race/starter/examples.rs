//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step9-race --test examples

use step9_race::count;

#[test]
fn even_sizes_have_two_halves() {
    assert_eq!([2, 4, 6, 8].map(|size| count(size, &[])), [0, 2, 4, 92]);
}

#[test]
fn odd_sizes_have_a_middle_column_too() {
    assert_eq!([1, 3, 5, 7].map(|size| count(size, &[])), [1, 0, 10, 40]);
}

#[test]
fn sixteen_of_the_92_use_a_corner() {
    assert_eq!(count(8, &[(0, 0), (0, 7), (7, 0), (7, 7)]), 76);
}

#[test]
fn the_middle_of_the_top_row_may_be_blocked() {
    assert_eq!(count(5, &[(0, 2), (2, 0), (2, 4), (4, 2)]), 2);
}

#[test]
fn a_second_call_starts_afresh() {
    assert_eq!(count(6, &[]), 4);
    assert_eq!(count(6, &[]), 4);
}
