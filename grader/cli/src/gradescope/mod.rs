//! The Gradescope autograder: the zip that an instructor uploads, and what runs inside it.

mod metadata;
mod package;
mod results;

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use queens_checks::text::escape_controls;
use queens_runner::write_atomically;

use self::metadata::Metadata;
pub use self::package::write_zip;
use self::package::{ASSIGNMENT, RUBRIC};
use crate::class::{self, Class};
use crate::grade::{self, Confinement};
use crate::intake::Roster;
use crate::rubric::Rubric;

/// In a container of 768 MB, we must stop a compiler before the kernel does: a process that the
/// kernel kills looks like a fault of the machine.
const COMPILER_MEMORY_MB: u64 = 600;

/// Grades the one submission in Gradescope's folder `root`, and gives its status for the staff's
/// log. If this fails, the results that `run_autograder` wrote beforehand stand.
pub fn autograde(root: &Path) -> Result<String> {
    let source = root.join("source");
    let metadata = Metadata::read(&root.join("submission_metadata.json"))?;
    let assignment = class::assignment_called(&fs::read_to_string(source.join(ASSIGNMENT))?);
    let mut rubric = Rubric::load(assignment, Some(&source.join(RUBRIC)))?;
    if let Some(due) = metadata.due() {
        rubric.set_due(due)?;
    }
    rubric.drop_manual_items();
    rubric.limit_compiler_memory(COMPILER_MEMORY_MB.max(rubric.limits().memory_mb));

    let out = tempfile::tempdir_in(&source)?;
    let roster = Roster::of_one(metadata.student(), &root.join("submission"))?;
    let scheme = rubric.scheme().clone();
    let class = Class::for_one_run(out.path().into(), assignment, rubric, roster);
    let run = grade::run(class.checked()?, Confinement::Sandbox, Some(NonZeroUsize::MIN))?;

    let json = serde_json::to_vec(&results::of(&run.results, &scheme))?;
    let path = root.join("results/results.json");
    write_atomically(&path, &json).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(escape_controls(&run.results.students[0].status_line()) + "\n")
}
