//! The grader, tested through its commands.

mod archives;
mod class;
mod classic;
mod contracts;
mod export;
mod faults;
mod gradebook;
mod gradescope;
mod handout;
mod intake;
mod junit;
mod like_cargo;
mod marking;
mod outputs;
#[cfg(unix)] // As the browser is driven.
mod pages;
mod race;
mod rubric;
mod rules;
mod samples;
mod sandbox;
mod snapshots;
mod wire;

/// How many cases a seeded test tries: `usual`, times `QUEENS_FUZZ` for a longer hunt.
fn fuzz_rounds(usual: usize) -> usize {
    usual * std::env::var("QUEENS_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}

/// Says why a test cannot run on this machine. In CI that is a failure.
fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "this test cannot run: {reason}");
    // Past the harness, which hides what a passing test prints.
    let _ = std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("skipped: {reason}\n").as_bytes(),
    );
}
