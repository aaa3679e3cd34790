//! The classic assignment: two C programs, judged by what they print.

mod assess;
mod compiler;
mod files;
pub mod reader;
mod row;
mod running;

use std::collections::BTreeMap;
use std::io;

use queens_checks::build::Workshop;
use queens_checks::judge::Exam;
use queens_checks::mistake::{self, Mistake};
use queens_checks::steps::{Assignment, Step};
use queens_checks::verdict::{Judgement, Verdict};

pub use self::compiler::Cc;
pub use self::files::Choice;
use crate::results::{Mark, Marked};

/// A submission's `.c` and `.h` files, by their lower-cased names.
pub type Files = BTreeMap<String, String>;

pub struct Marker<'a> {
    workshop: &'a Workshop<'a, Cc>,
}

impl<'a> Marker<'a> {
    /// Fails unless `cc` works here, so that a broken one gives nobody a zero.
    pub fn new(workshop: &'a Workshop<'a, Cc>) -> io::Result<Marker<'a>> {
        compiler::prove(workshop)?;
        Ok(Marker { workshop })
    }

    /// An error is the grader's or the machine's, and never the student's.
    pub fn mark(&self, files: &Files, choice: &Choice) -> io::Result<Marked> {
        let (mut marks, mut notes) = (Vec::new(), choice.notes.clone());
        for (step, main) in Assignment::C.steps().iter().zip(&choice.programs) {
            let judgement = match main {
                Some(main) => self.judge(step, files, main, &mut notes)?,
                None => Exam::new(step, 0).unasked(Verdict::Missing),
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
        let program = match compiler::build(self.workshop, files, main)? {
            Ok(program) => program,
            Err(error) => {
                compiler::prove(self.workshop)?;
                return Ok(Exam::new(step, 0).unasked(Verdict::Refused(error)));
            }
        };
        let outcome = running::run(self.workshop, &program)?;
        let judgement = assess::judge(step, main, &outcome);
        if let Some(mishap) = outcome.mishap.filter(|_| judgement.is_perfect()) {
            notes.push(format!("after its last board, {main} {mishap}, which costs no points"));
        }
        Ok(judgement)
    }
}

fn named(id: &str, detail: &str) -> Mistake {
    mistake::named(include_str!("mistakes.md"), id, detail)
}
