//! The grader, tested through its commands.

mod archives;
mod class;
mod classic;
mod export;
mod gradebook;
mod gradescope;
mod handout;
mod intake;
mod junit;
mod marking;
mod outputs;
#[cfg(unix)] // As the browser is driven.
mod pages;
mod race;
mod rubric;
mod samples;
mod sandbox;
mod snapshots;
mod wire;

/// How many cases a seeded test tries: `usual`, times `QUEENS_FUZZ` for a longer hunt.
fn fuzz_rounds(usual: usize) -> usize {
    usual * std::env::var("QUEENS_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}
