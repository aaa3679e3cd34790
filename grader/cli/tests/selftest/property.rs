//! Seeded property tests.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub use crate::damage::fuzz_rounds;

/// Runs the test on the same values every time, and shrinks one that fails it.
#[track_caller]
pub fn for_any<S: Strategy>(usual: usize, values: S, test: impl Fn(S::Value)) {
    let (cases, rng_seed) = (fuzz_rounds(usual) as u32, RngSeed::Fixed(8));
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&values, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// The text with one to three stretches, each shorter than `length`, replaced by one of `pieces`.
pub fn mangled(
    text: &str,
    length: usize,
    pieces: &'static [&str],
) -> impl Strategy<Value = String> + use<> {
    let text: Vec<char> = text.chars().collect();
    vec((any::<Index>(), ..length, select(pieces)), 1..4).prop_map(move |edits| {
        let mut text = text.clone();
        for (start, length, piece) in edits {
            let start = start.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), piece.chars());
        }
        String::from_iter(text)
    })
}
