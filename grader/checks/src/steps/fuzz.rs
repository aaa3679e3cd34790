//! What the cases' own tests share. The cases are private, so those tests sit beside them.

use fastrand::Rng;
use queens_runner::{Answer, Message};

use crate::judge::Case;

pub(super) fn answer(numbers: impl IntoIterator<Item = usize>) -> Answer {
    let line = numbers.into_iter().fold("answer".into(), |line: String, n| format!("{line} {n}"));
    let Some(Message::Answer(answer)) = Message::parse(line.as_bytes()) else { unreachable!() };
    answer
}

/// The case accepts `right`, and survives every damage to it with a verdict that can be drawn.
/// Gives the damaged answers that it accepted.
pub(super) fn accepted_damage(case: &impl Case, right: &[usize], rng: &mut Rng) -> Vec<Vec<usize>> {
    assert!(matches!(case.assess(&answer(right.to_vec())), Some(Ok(()))), "{right:?}");
    let mut accepted = Vec::new();
    for _ in 0..40 {
        let mut numbers = right.to_vec();
        for _ in 0..rng.usize(1..3) {
            let new = [rng.usize(..2), rng.usize(..9), 1 << 31, usize::MAX][rng.usize(..4)];
            let start = rng.usize(..=numbers.len());
            let end = numbers.len().min(start + rng.usize(..3));
            numbers.splice(start..end, rng.bool().then_some(new));
        }
        match case.assess(&answer(numbers.clone())) {
            Some(Ok(())) => accepted.push(numbers),
            Some(Err(wrong)) => assert!(wrong.got.drawing.is_none_or(|it| it.lines().len() <= 17)),
            None => {}
        }
    }
    accepted
}
