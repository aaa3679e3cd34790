//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step0-recursion --test examples

use step0_recursion::{can_pay, countdown, subsets, sum, ways};

#[test]
fn a_countdown_ends_in_liftoff() {
    assert_eq!(countdown(0), "liftoff");
    assert_eq!(countdown(3), "3 2 1 liftoff");
}

#[test]
fn a_sum_takes_in_every_number() {
    assert_eq!(sum(&[]), 0);
    assert_eq!(sum(&[4, 1, 7]), 12);
}

#[test]
fn four_stairs_have_five_ways() {
    assert_eq!(ways(4), 5);
}

#[test]
fn paying_may_mean_keeping_the_first_coin() {
    assert!(can_pay(6, &[5, 2, 4]));
    assert!(!can_pay(3, &[5, 2, 4]));
}

#[test]
fn two_items_have_four_subsets() {
    let mut found = subsets(&[1, 2]);
    found.iter_mut().for_each(|subset| subset.sort());
    found.sort();
    assert_eq!(found, [vec![], vec![1], vec![1, 2], vec![2]]);
}
