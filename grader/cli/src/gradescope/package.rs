//! Writes the autograder zip.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use queens_checks::scheme::Scheme;
use queens_checks::steps::STEPS;
use queens_runner::write_atomically;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::assignment::Assignment;
use crate::embedded;
use crate::rubric::Rubric;

/// The rubric's name in the zip.
pub(super) const RUBRIC: &str = "rubric.toml";
/// The file in the zip that names the assignment.
pub(super) const ASSIGNMENT: &str = "assignment.txt";

/// Writes the zip, and says what to do with it.
pub fn write_zip(
    path: &Path,
    assignment: &dyn Assignment,
    rubric_file: Option<&Path>,
) -> Result<String> {
    let name = path.display();
    ensure!(path.symlink_metadata().is_err(), "{name} exists. Remove it, or choose another name");
    let rubric = Rubric::load(assignment, rubric_file)?;
    rubric.check_for_exact_times()?;
    let text = rubric_file.map_or_else(|| Ok(Rubric::template(assignment).into()), fs::read)?;
    write_atomically(path, &archive(assignment, &text)?)
        .with_context(|| format!("cannot write {name}"))?;
    let points = rubric.scheme().max();
    Ok(format!(include_str!("written.txt"), name = name, points = points))
}

fn archive(assignment: &dyn Assignment, rubric: &[u8]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, mode: u32, bytes: &[u8]| -> Result<()> {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        Ok(zip.write_all(bytes)?)
    };
    let setup = include_str!("setup.sh").replace("@RUST_VERSION@", env!("CARGO_PKG_RUST_VERSION"));
    add("setup.sh", 0o755, setup.as_bytes())?;
    add("run_autograder", 0o755, include_bytes!("run_autograder"))?;
    add("unfinished.json", 0o644, include_bytes!("unfinished.json"))?;
    add(ASSIGNMENT, 0o644, assignment.name().as_bytes())?;
    add(RUBRIC, 0o644, rubric)?;
    for (path, bytes) in embedded::FILES {
        add(&format!("workspace/{path}"), 0o644, bytes)?;
    }
    // The lock file holds only for the whole workspace.
    for step in STEPS {
        for (path, text) in step.starter(&Scheme::new(STEPS)) {
            add(&format!("workspace/exercises/{}/{path}", step.name), 0o644, text.as_bytes())?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
