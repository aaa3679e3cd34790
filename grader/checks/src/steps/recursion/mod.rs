//! Step 0: a warm-up in recursion.

mod call;
mod diagnosis;

use fastrand::Rng;

use self::call::Function;
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 0,
    name: "step0-recursion",
    title: "recursion",
    purpose: Purpose::WarmUp,
    previous: None,
    points: 0,
    is_extra: true,
    optimized: false,
    text: text!("step0-recursion"),
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    let titles = [
        (Function::Countdown, "countdown counts down"),
        (Function::Sum, "sum adds up a list"),
        (Function::Ways, "ways counts the ways up the stairs"),
        (Function::CanPay, "can_pay finds the coins, if there are any"),
        (Function::Subsets, "subsets lists each subset once"),
    ];
    let checks = titles.map(|(function, title)| {
        let calls = function.small_calls().into_iter().chain([function.large_call(rng)]);
        Check::new(title, 1, calls).resting_on(&[])
    });
    Exam::new(checks.into(), Diagnosis::new(STEP.text.mistakes, diagnosis::diagnose))
}
