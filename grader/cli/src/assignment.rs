//! All that differs between grading the course in Rust and the assignment in C.

use std::io;

use queens_checks::scheme::{OwnCheck, Scheme};
use queens_runner::BuildContext;

use crate::cache::Cache;
use crate::race::Race;
use crate::results::{Judged, Status};
use crate::submission::Submission;

pub trait Assignment: Sync {
    /// What `--assignment` calls it.
    fn name(&self) -> &'static str;

    /// What is handed in, with its usual points.
    fn scheme(&self) -> Scheme;

    /// The catalogues in which its mistakes are named.
    fn mistakes(&self) -> Vec<&'static str>;

    /// Whether the first step cannot be done without the second.
    fn needs(&self, _step: u8, _other: u8) -> bool {
        false
    }

    /// Says why this cannot be a check of the instructor's own, if it cannot.
    fn admits(&self, _check: &OwnCheck) -> Result<(), String> {
        Err("these programs take no board".into())
    }

    /// Says why this submission would get no score, if it would get none.
    fn can_grade(&self, submission: &Submission) -> Result<(), String>;

    /// Whether any of its checks is drawn from the seed.
    fn has_seed(&self) -> bool;

    /// The compiler's version. Fails if there is no compiler.
    fn toolchain(&self) -> io::Result<String>;

    fn grader(
        &self,
        context: BuildContext,
        scheme: &Scheme,
        seed: u64,
    ) -> io::Result<Box<dyn Grader>>;
}

pub trait Grader: Sync {
    /// The flag says whether an earlier run had stored the steps.
    fn grade(&self, submission: &Submission, cache: &Cache) -> Result<(Judged, bool), Status>;

    fn race<'a>(&'a self, _cache: &'a Cache) -> Option<Race<'a>> {
        None
    }
}
