//! The course in Rust.

mod copies;
mod stand_ins;

use std::io;

use queens_checks::build::Work;
use queens_checks::judge::Exam;
use queens_checks::scheme::Scheme;
use queens_checks::step::StepSources;
use queens_checks::steps::STEPS;
use queens_runner::{Budget, BuildContext, Rustc, Toolchain};

use self::stand_ins::SubmissionGrader;
use crate::assignment::{Assignment, Grader};
use crate::cache::Cache;
use crate::embedded;
use crate::race::Race;
use crate::results::{Judged, Status};
use crate::submission::Submission;

pub struct RustAssignment;

impl Assignment for RustAssignment {
    fn name(&self) -> &'static str {
        "rust"
    }

    fn scheme(&self) -> Scheme {
        Scheme::new(STEPS)
    }

    fn mistakes(&self) -> Vec<&'static str> {
        STEPS.iter().map(|step| step.text.mistakes).collect()
    }

    fn has_seed(&self) -> bool {
        true
    }

    fn toolchain(&self) -> io::Result<String> {
        Toolchain::find()?.version()
    }

    fn grader(&self, context: BuildContext, seed: u64) -> io::Result<Box<dyn Grader>> {
        let rustc = Rustc::new(context, Toolchain::find()?);
        let exams = STEPS.iter().map(|step| step.exam(seed)).collect();
        Ok(Box::new(RustGrader { rustc, seed, exams, references: embedded::references() }))
    }
}

struct RustGrader {
    rustc: Rustc,
    seed: u64,
    exams: Vec<Exam>,
    references: StepSources,
}

impl Grader for RustGrader {
    fn grade(&self, submission: &Submission, cache: &Cache) -> Result<(Judged, bool), Status> {
        let Submission { steps, c_files, .. } = submission;
        if !submission.has_rust() {
            return Err(Status::Unreadable(match c_files.is_empty() {
                true => "it holds no step of this course".into(),
                false => "it holds only C files, which are graded with --assignment c".into(),
            }));
        }
        Ok(cache.recall_or(steps, || self.judge(steps))?)
    }

    fn race<'a>(&'a self, cache: &'a Cache) -> Option<Race<'a>> {
        Some(Race::new(&self.rustc, cache, self.seed))
    }
}

impl RustGrader {
    fn judge(&self, own: &StepSources) -> io::Result<Judged> {
        let work = Work { own, references: Some(&self.references), overlays: None };
        let budgets = [(); 2].map(|()| Budget::new(self.rustc.context.limits));
        let mut grader = SubmissionGrader::new(&self.rustc, work, &budgets);
        STEPS.iter().zip(&self.exams).try_for_each(|(step, exam)| grader.grade(step, exam))?;
        Ok(Judged { copies: copies::among(own), ..grader.judged })
    }
}
