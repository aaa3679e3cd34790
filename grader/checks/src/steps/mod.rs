//! The steps of the course. Each is declared in its own folder, and named in the list here.

/// The step's folder in `grader/course`. Its mistakes may be those in other steps' folders.
macro_rules! text {
    ($step:literal) => { text!($step, mistakes: $step) };
    ($step:literal, mistakes: $($from:literal),+) => {
        crate::step::StepText {
            hints: course_file!($step, "/hints.md"),
            quiz: course_file!($step, "/quiz.md"),
            mistakes: concat!($(course_file!($from, "/mistakes.md"), "\n"),+),
            stub: course_file!($step, "/starter/lib.rs"),
            examples: course_file!($step, "/starter/examples.rs"),
            manifest_end: "",
        }
    };
}

mod all_solutions;
mod bitmask;
mod board;
#[cfg(test)]
mod fuzz;
mod is_safe;
mod one_solution;
mod printer;
mod puzzle;
mod race;
mod recursion;
mod snippet;
mod stack;
mod sudoku;
mod symmetry;

pub use self::printer::{NO_SOLUTION, Printout};
pub use self::puzzle::boards::seeded as seeded_board;
pub use self::puzzle::solver_case;
use crate::scheme::{Deliverable, Scheme};
use crate::step::{Purpose, Step, StepSources};

/// Every step, in the order of the results. A new one goes last, so that no other moves there.
pub static STEPS: &[&Step] = &[
    &board::STEP,
    &is_safe::STEP,
    &one_solution::STEP,
    &all_solutions::STEP,
    &printer::STEP,
    &symmetry::STEP,
    &stack::STEP,
    &bitmask::STEP,
    &race::STEP,
    &recursion::STEP,
    &sudoku::STEP,
];

pub fn numbered(number: u8) -> Option<&'static Step> {
    STEPS.iter().copied().find(|step| step.number == number)
}

/// The step that a name or a number means.
pub fn find(name: &str) -> Option<&'static Step> {
    STEPS.iter().copied().find(|step| step.is_called(name))
}

pub fn with_purpose(purpose: Purpose) -> &'static Step {
    STEPS.iter().find(|step| step.purpose == purpose).expect("a step has each purpose")
}

/// The steps that the instructor has not dropped.
pub fn kept(scheme: &Scheme) -> impl Iterator<Item = &'static Step> {
    STEPS.iter().copied().filter(|&step| scheme.has(step))
}

pub fn required(scheme: &Scheme) -> impl Iterator<Item = &'static Step> {
    kept(scheme).filter(|&step| !scheme.worth(step).bonus)
}

/// The sources with an empty crate for each dropped step, so that no later one can lean on it.
pub fn with_dropped_empty(mut sources: StepSources, scheme: &Scheme) -> StepSources {
    let dropped = STEPS.iter().filter(|&&step| !scheme.has(step));
    sources.extend(dropped.map(|step| (step.number, [("lib.rs".into(), String::new())].into())));
    sources
}

/// The steps that are neither missing nor just as handed out.
pub fn begun(sources: &StepSources) -> impl Iterator<Item = &'static Step> {
    let is_begun =
        |step: &&Step| sources.get(&step.number).is_some_and(|own| step.unstarted(own).is_none());
    STEPS.iter().copied().filter(is_begun)
}
