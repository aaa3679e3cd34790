//! The classic assignment: two C programs, judged by what they print.

mod assess;
mod compiler;
mod files;
pub mod reader;
mod row;
mod running;

use std::collections::BTreeMap;
use std::io;

use queens_checks::mistake::{self, Mistake};
use queens_checks::step::Step;
use queens_checks::steps::Assignment;
use queens_checks::verdict::{Judgement, Verdict};
use queens_runner::BuildContext;

pub use self::compiler::Cc;
pub use self::files::Choice;
use crate::results::{Mark, Marked};

/// A submission's `.c` and `.h` files, by their lower-cased names.
pub type Files = BTreeMap<String, String>;

pub struct Marker<'a> {
    cc: &'a Cc,
    context: &'a BuildContext,
}

impl<'a> Marker<'a> {
    /// Fails unless `cc` works here, so that a broken one gives nobody a zero.
    pub fn new(cc: &'a Cc, context: &'a BuildContext) -> io::Result<Marker<'a>> {
        compiler::prove(cc, context)?;
        Ok(Marker { cc, context })
    }

    /// An error is the grader's or the machine's, and never the student's.
    pub fn mark(&self, files: &Files, choice: &Choice) -> io::Result<Marked> {
        let (mut marks, mut notes) = (Vec::new(), choice.notes.clone());
        for (step, main) in Assignment::C.steps().iter().zip(&choice.programs) {
            let judgement = match main {
                Some(main) => self.judge(step, files, main, &mut notes)?,
                None => step.exam(0).unasked(Verdict::Missing),
            };
            marks.push(Mark { number: step.number, stand_ins: Vec::new(), judgement });
        }
        Ok(Marked { marks, notes })
    }

    fn judge(
        &self,
        step: &'static Step,
        files: &Files,
        main: &str,
        notes: &mut Vec<String>,
    ) -> io::Result<Judgement> {
        let program = match compiler::build(self.cc, self.context, files, main)? {
            Ok(program) => program,
            Err(error) => {
                return Ok(step.exam(0).unasked(Verdict::Refused(error)));
            }
        };
        let outcome = running::run(&program, self.context.limits)?;
        let judgement = assess::judge(step, main, &outcome);
        if let Some((what, _)) = outcome.describe_crash().filter(|_| judgement.is_perfect()) {
            notes.push(format!("after its last board, {main} {what}, which costs no points"));
        }
        Ok(judgement)
    }
}

fn named(id: &str, detail: &str) -> Mistake {
    mistake::named(include_str!("mistakes.md"), id, detail)
}
