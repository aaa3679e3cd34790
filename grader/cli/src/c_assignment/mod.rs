//! The assignment in C: two programs, judged by what they print.

mod assess;
mod compiler;
mod files;
mod programs;
pub mod reader;
mod running;
mod stored;

use std::io;

use queens_checks::scheme::{Deliverable, Scheme, TABLE_SHARE};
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

    fn can_grade(&self, submission: &Submission) -> Result<(), String> {
        Choice::of(&submission.c_files).map(drop)
    }

    fn has_seed(&self) -> bool {
        false
    }

    fn toolchain(&self) -> io::Result<String> {
        Ok(Cc::find()?.version)
    }

    /// Fails unless `cc` works here, so that a broken one gives nobody a zero.
    fn grader(
        &self,
        context: BuildContext,
        scheme: &Scheme,
        _: u64,
    ) -> io::Result<Box<dyn Grader>> {
        let cc = Cc::find()?;
        compiler::prove(&cc, &context)?;
        Ok(Box::new(CGrader { cc, context, scheme: scheme.clone() }))
    }
}

struct CGrader {
    cc: Cc,
    context: BuildContext,
    scheme: Scheme,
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
            for (program, main) in
                PROGRAMS.into_iter().zip(&programs).filter(|it| self.scheme.has(it.0))
            {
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
        let found = reader::read(&outcome.text);
        let judgement = assess::judge(program, (main, &files[main]), &outcome, &found);
        let boards_from = |files: &Files| {
            let built = compiler::build(&self.cc, &self.context, files, main)?.ok();
            let outcome = built.map(|it| running::run(&it, self.context.limits)).transpose()?;
            // A test of the student's own may stop the program.
            Ok(outcome.filter(|it| it.crash.is_none()).map(|it| reader::read(&it.text).boards))
        };
        if judgement.share() > TABLE_SHARE && stored::is_stored(files, &found.boards, boards_from)?
        {
            return Ok(assess::as_stored(judgement, program, main));
        }
        if let Some((what, _)) = outcome.describe_crash().filter(|_| judgement.is_perfect()) {
            notes.push(format!("after its last board, {main} {what}, which costs no points"));
        }
        Ok(judgement)
    }
}
