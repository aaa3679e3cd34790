//! All that differs between grading the course in Rust and the classic assignment in C.

use std::io;

use queens_checks::steps::{Assignment, STEPS};
use queens_runner::{BuildContext, Rustc, Toolchain};

use super::cache::Cache;
use super::marking;
use crate::classic::{self, Cc, Choice};
use crate::intake::Submission;
use crate::results::{Marked, Status};

pub enum Compiler {
    Rust(Toolchain),
    C(Cc),
}

/// A compiler, and a place to work with it.
pub enum Bench<'a> {
    Rust(Box<Rustc>),
    C(&'a Cc, BuildContext),
}

pub enum Marker<'a> {
    Rust(marking::Marker<'a>),
    C(classic::Marker<'a>),
}

impl Compiler {
    pub fn find(assignment: Assignment) -> io::Result<Compiler> {
        match assignment {
            Assignment::Rust => Toolchain::find().map(Compiler::Rust),
            Assignment::C => Cc::find().map(Compiler::C),
        }
    }

    pub fn version(&self) -> io::Result<String> {
        match self {
            Compiler::Rust(toolchain) => toolchain.version(),
            Compiler::C(cc) => Ok(cc.version.clone()),
        }
    }

    /// Differs between any two compilers.
    pub fn identity(&self) -> &str {
        match self {
            Compiler::Rust(toolchain) => toolchain.identity(),
            Compiler::C(cc) => &cc.version,
        }
    }

    pub fn bench(&self, context: BuildContext) -> Bench<'_> {
        match self {
            Compiler::Rust(rust) => Bench::Rust(Rustc::new(context, rust.clone()).into()),
            Compiler::C(cc) => Bench::C(cc, context),
        }
    }
}

impl<'a> Marker<'a> {
    pub fn new(bench: &'a Bench<'a>, seed: u64) -> io::Result<Marker<'a>> {
        match bench {
            Bench::Rust(rustc) => Ok(Marker::Rust(marking::Marker::new(rustc, seed))),
            Bench::C(cc, context) => classic::Marker::new(cc, context).map(Marker::C),
        }
    }

    /// The flag says whether the cache had the marks already.
    pub fn mark(&self, submission: &Submission, cache: &Cache) -> Result<(Marked, bool), Status> {
        let Submission { steps, c_files, .. } = submission;
        let has_rust = STEPS.iter().any(|step| steps.contains_key(&step.number));
        let unreadable = |cause: &str| Err(Status::Unreadable(cause.into()));
        let marked = match self {
            Marker::Rust(marker) if has_rust => cache
                .recall_or(steps, || Ok(Marked { marks: marker.mark(steps)?, notes: Vec::new() })),
            Marker::Rust(_) if c_files.is_empty() => {
                return unreadable("it holds no step of this course");
            }
            Marker::Rust(_) => {
                return unreadable("it holds only C files, which are graded with --assignment c");
            }
            Marker::C(_) if has_rust && c_files.is_empty() => {
                return unreadable("it holds only Rust, which is graded without --assignment c");
            }
            Marker::C(marker) => {
                let choice = Choice::of(c_files).map_err(Status::Unreadable)?;
                cache.recall_or(c_files, || marker.mark(c_files, &choice))
            }
        };
        marked.map_err(|error| Status::Fault(error.to_string()))
    }
}
