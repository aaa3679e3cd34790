//! The assignment in C: two programs, judged by what they print.

mod assess;
mod board_line;
mod compiler;
mod files;
mod programs;
pub mod reader;
mod running;

use std::io;

use queens_checks::scheme::{Deliverable, Scheme};
use queens_checks::verdict::{Judgement, Verdict};
use queens_runner::{BuildContext, Files};

use self::compiler::Cc;
pub use self::files::Choice;
use self::programs::{CProgram, PROGRAMS};
use crate::assignment::{Assignment, Grader};
use crate::cache::Cache;
use crate::results::{Judged, JudgedStep, Status};
use crate::submission::Submission;

pub struct CAssignment;

impl Assignment for CAssignment {
    fn name(&self) -> &'static str {
        "c"
    }

    fn scheme(&self) -> Scheme {
        Scheme::new(&PROGRAMS)
    }

    fn mistakes(&self) -> Vec<&'static str> {
        vec![assess::MISTAKES]
    }

    fn has_seed(&self) -> bool {
        false
    }

    fn toolchain(&self) -> io::Result<String> {
        Ok(Cc::find()?.version)
    }

    /// Fails unless `cc` works here, so that a broken one gives nobody a zero.
    fn grader(&self, context: BuildContext, _: u64) -> io::Result<Box<dyn Grader>> {
        let cc = Cc::find()?;
        compiler::prove(&cc, &context)?;
        Ok(Box::new(CGrader { cc, context }))
    }
}

struct CGrader {
    cc: Cc,
    context: BuildContext,
}

impl Grader for CGrader {
    fn grade(&self, submission: &Submission, cache: &Cache) -> Result<(Judged, bool), Status> {
        let files = &submission.c_files;
        if submission.has_rust() && files.is_empty() {
            let cause = "it holds only Rust, which is graded without --assignment c";
            return Err(Status::Unreadable(cause.into()));
        }
        let Choice { programs, mut notes } = Choice::of(files).map_err(Status::Unreadable)?;
        Ok(cache.recall_or(files, || {
            let mut steps = Vec::new();
            for (program, main) in PROGRAMS.into_iter().zip(&programs) {
                let judgement = match main {
                    Some(main) => self.judge(program, files, main, &mut notes)?,
                    None => Judgement::unasked(program.checks(), Verdict::Missing),
                };
                steps.push(JudgedStep::without_stand_ins(program.number, judgement));
            }
            Ok(Judged { steps, notes, copies: Vec::new() })
        })?)
    }
}

impl CGrader {
    fn judge(
        &self,
        program: &CProgram,
        files: &Files,
        main: &str,
        notes: &mut Vec<String>,
    ) -> io::Result<Judgement> {
        let built = match compiler::build(&self.cc, &self.context, files, main)? {
            Ok(built) => built,
            Err(error) => return Ok(Judgement::unasked(program.checks(), Verdict::Refused(error))),
        };
        let outcome = running::run(&built, self.context.limits)?;
        let judgement = assess::judge(program, main, &outcome);
        if let Some((what, _)) = outcome.describe_crash().filter(|_| judgement.is_perfect()) {
            notes.push(format!("after its last board, {main} {what}, which costs no points"));
        }
        Ok(judgement)
    }
}
