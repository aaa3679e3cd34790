//! The two C programs of the classic assignment, as steps. They are held to the printer's format.

use fastrand::Rng;

use super::printout::{self, Printout};
use super::{flaw, layout};
use crate::board::Position;
use crate::judge::{Check, Diagnosis, Exam, Wrong};
use crate::mistake::{self, Mistake};
use crate::step::Step;

const SIZE: usize = 8;

pub(in crate::steps) static PROGRAMS: &[&Step] = &[&ONE, &ALL];

/// Students write the programs from nothing, so there is no starter and nothing for the coach.
const ONE: Step = Step {
    number: 1,
    name: "8queens-one-soln",
    title: "one solution",
    previous: None,
    points: 100,
    is_extra: false,
    optimized: false,
    starter: &[],
    hints: "",
    quiz: "",
    mistakes: "",
    glue: "",
    exam: |_: &mut Rng| checks("prints a solution", Printout::One(SIZE)),
};

const ALL: Step = Step {
    number: 2,
    name: "8queens-all-solns",
    title: "all 92 solutions",
    points: 20,
    is_extra: true,
    exam: |_: &mut Rng| checks("prints each of the 92 once", Printout::All(SIZE)),
    ..ONE
};

fn checks(boards: &str, printout: Printout) -> Exam {
    Exam::new(
        vec![
            Check::new(boards, 4, [printout.clone()]),
            Check::new("prints in the exact format", 1, [printout]),
        ],
        Diagnosis { mistakes: "", find: printout::diagnose },
    )
}

pub fn wants_all(program: &Step) -> bool {
    program.name == ALL.name
}

/// Holds a program's output to the format. `boards` are the right boards that were found in it.
pub fn assess_format(program: &Step, text: &str, boards: &[Position]) -> Result<(), Wrong> {
    let printout = if wants_all(program) { Printout::All(SIZE) } else { Printout::One(SIZE) };
    printout.assess_text(text).map_err(|mut wrong| {
        let shown: Vec<String> =
            boards.iter().map(|board| layout::write(board, layout::MATRIX)).collect();
        let yours = flaw::Reading::of(text, &printout).without_forgiven_spaces();
        wrong.got.diff = Some(printout::diff(&printout.right_text(&shown), &yours));
        wrong
    })
}

/// The name for what [`assess_format`] found, if it has one that fits a program with right boards.
pub fn format_mistake(wrong: &Wrong, file: &str) -> Option<Mistake> {
    let is_named = ![flaw::UNKNOWN, "boards-missing", "line-breaks"].contains(&wrong.symptom);
    is_named.then(|| mistake::named(super::STEP.mistakes, wrong.symptom, file))
}
