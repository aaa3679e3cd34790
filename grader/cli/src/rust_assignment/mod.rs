//! The course in Rust.

mod copies;
mod stand_ins;

use std::io;

use queens_checks::build::Work;
use queens_checks::judge::Exam;
use queens_checks::mistake;
use queens_checks::scheme::{OwnCheck, Scheme};
use queens_checks::step::{Step, StepSources};
use queens_checks::steps::{self, STEPS};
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
        STEPS.iter().map(|step| step.text.mistakes).chain([mistake::GENERAL]).collect()
    }

    fn needs(&self, step: u8, other: u8) -> bool {
        steps::numbered(step).zip(steps::numbered(other)).is_some_and(|(step, other)| {
            let uses = |text: &String| text.contains(&other.crate_name());
            step != other && (step.names(other) || embedded::reference(step).values().any(uses))
        })
    }

    fn admits(&self, check: &OwnCheck) -> Result<(), String> {
        steps::numbered(check.step).ok_or("there is no such step")?.exam(0).add(check)
    }

    fn can_grade(&self, submission: &Submission) -> Result<(), String> {
        match (submission.has_rust(), submission.c_files.is_empty()) {
            (true, _) => Ok(()),
            (_, true) => Err("it holds no step of this course".into()),
            _ => Err("it holds only C files, which are graded with --assignment c".into()),
        }
    }

    fn has_seed(&self) -> bool {
        true
    }

    fn toolchain(&self) -> io::Result<String> {
        Toolchain::find()?.version()
    }

    fn grader(
        &self,
        context: BuildContext,
        scheme: &Scheme,
        seed: u64,
    ) -> io::Result<Box<dyn Grader>> {
        let rustc = Rustc::new(context, Toolchain::find()?);
        let exam = |step: &'static Step| {
            let mut exam = step.exam(seed);
            scheme
                .own_checks(step)
                .try_for_each(|check| exam.add(check))
                .map_err(io::Error::other)?;
            Ok((step, exam))
        };
        let exams = steps::kept(scheme).map(exam).collect::<io::Result<_>>()?;
        let (scheme, references) = (scheme.clone(), embedded::references());
        Ok(Box::new(RustGrader { rustc, seed, scheme, exams, references }))
    }
}

struct RustGrader {
    rustc: Rustc,
    seed: u64,
    scheme: Scheme,
    exams: Vec<(&'static Step, Exam)>,
    references: StepSources,
}

impl Grader for RustGrader {
    fn grade(&self, submission: &Submission, cache: &Cache) -> Result<(Judged, bool), Status> {
        RustAssignment.can_grade(submission).map_err(Status::Unreadable)?;
        Ok(cache.recall_or(&submission.steps, || self.judge(&submission.steps))?)
    }

    fn race<'a>(&'a self, cache: &'a Cache) -> Option<Race<'a>> {
        Some(Race::new(&self.rustc, cache, &self.scheme, self.seed))
    }
}

impl RustGrader {
    fn judge(&self, own: &StepSources) -> io::Result<Judged> {
        let own = &steps::with_dropped_empty(own.clone(), &self.scheme);
        let begun = Vec::from_iter(steps::begun(own).filter(|&step| self.scheme.has(step)));
        let work = Work { own, references: Some(&self.references), overlays: None };
        let budgets = [(); 2].map(|()| Budget::new(self.rustc.context.limits));
        let mut grader = SubmissionGrader::new(&self.rustc, work, &begun, &budgets);
        self.exams.iter().try_for_each(|(step, exam)| grader.grade(step, exam))?;
        Ok(Judged { copies: copies::among(own), ..grader.judged })
    }
}
