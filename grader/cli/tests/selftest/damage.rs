//! Seeded damage to a valid input. The coach's tests use this file too.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

const NUMBERS: [&str; 9] =
    ["0", "1", "3", "-1", "255", "65535", "4294967295", "18446744073709551615", "1e308"];

/// How many cases a seeded test tries: `usual`, times `QUEENS_FUZZ` for a longer hunt.
pub fn fuzz_rounds(usual: usize) -> usize {
    usual * std::env::var("QUEENS_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}

/// Gives damaged copies of `whole` to `accepts`, which checks what comes of each. It must accept
/// `whole` itself and some of the copies, and refuse some, or else the damage has shown little.
#[track_caller]
pub fn for_damaged(
    usual: usize,
    whole: impl AsRef<[u8]>,
    pieces: &[&str],
    mut accepts: impl FnMut(&[u8]) -> bool,
) {
    assert!(accepts(whole.as_ref()), "the undamaged input is refused");
    let rounds = fuzz_rounds(usual);
    let is_accepted = |&seed: &usize| {
        let input = damaged(whole.as_ref(), pieces, seed);
        catch_unwind(AssertUnwindSafe(|| accepts(&input)))
            .unwrap_or_else(|_| panic!("seed {seed} gave:\n{}", String::from_utf8_lossy(&input)))
    };
    let accepted = (0..rounds).filter(is_accepted).count();
    assert!((1..rounds).contains(&accepted), "{accepted} of {rounds} were accepted");
}

/// With one or two faults: an odd number, one of `pieces`, a line lost or repeated, a wrong byte,
/// or an early end.
pub fn damaged(whole: &[u8], pieces: &[&str], seed: usize) -> Vec<u8> {
    let (mut rng, mut bytes) = (Rng::with_seed(seed as u64), whole.to_vec());
    for _ in 0..rng.usize(1..3) {
        let at = rng.usize(..=bytes.len());
        let next = |from: usize, fits: fn(&u8) -> bool| {
            bytes[from..].iter().position(fits).map_or(bytes.len(), |offset| from + offset)
        };
        let up_to = |length: usize| at..bytes.len().min(at + length);
        let line_end = next(at, |&byte| byte == b'\n');
        let line = bytes[..at].iter().rposition(|&byte| byte == b'\n').unwrap_or(0)..line_end;
        let (old, new) = match rng.u8(..12) {
            0..4 => {
                let start = next(at, u8::is_ascii_digit);
                let end = next(start, |&byte| !byte.is_ascii_digit() && byte != b'.');
                (start..end, rng.choice(NUMBERS).unwrap().into())
            }
            4..8 => (up_to(rng.usize(..4)), rng.choice(pieces).unwrap().as_bytes().into()),
            8 => (line, Vec::new()),
            9 => (line_end..line_end, bytes[line].to_vec()),
            10 => (up_to(1), vec![rng.u8(..)]),
            _ => (at..bytes.len(), Vec::new()),
        };
        bytes.splice(old, new);
    }
    bytes
}
