//! The `demo` command: a made-up class, graded.

use std::path::Path;

use anyhow::{Result, ensure};
use queens_checks::steps;
use queens_runner::write_files;
use serde::Deserialize;

use crate::embedded;
use crate::grade::{self, Confinement, Request};
use crate::out_folder::OutFolder;
use crate::results::{self, Results, Run};
use crate::rubric::Rubric;
use crate::rust_assignment::RustAssignment;
use crate::sandbox::Sandbox;
use crate::work_folder::check_temporary_folder;

const STUDENT: &str = "Sample Student";
/// Where in `--out` the submissions are put, for people to read.
const CLASS_FOLDER: &str = "sample-class";
/// An upload that was cut short after its first bytes.
const BROKEN_ARCHIVE: &[u8] = b"PK\x03\x04";

#[derive(Deserialize)]
struct Class {
    students: Vec<SampleStudent>,
}

/// See `class.toml`.
#[derive(Deserialize)]
struct SampleStudent {
    up_to: Option<u8>,
    #[serde(default)]
    edits: Vec<(u8, String, String)>,
}

/// Makes the sample class and grades it.
pub fn run(out: &Path) -> Result<Run> {
    if out.join(results::FILE).exists() {
        let students = Results::read(out)?.students;
        ensure!(
            students.iter().all(|row| row.student.id.as_ref().starts_with(STUDENT)),
            "{} holds the grades of a real class. Choose another --out",
            out.display()
        );
    }
    check_temporary_folder()?;
    // What is graded is a private copy, so that only our own code can ever run without a sandbox.
    let private = tempfile::tempdir()?;
    let files = class_files()?;
    write_files(private.path(), files.iter().cloned())?;

    let confinement =
        if Sandbox::detect().is_ok() { Confinement::Sandbox } else { Confinement::None };
    let (inputs, assignment) = (vec![private.path().into()], &RustAssignment);
    let rubric = Rubric::load(assignment, None)?;
    let request = Request { inputs, out: out.into(), assignment, rubric, jobs: None, confinement };
    let mut run = grade::run(&request)?;

    let out = OutFolder::open(out)?;
    for (path, bytes) in &files {
        out.write(&format!("{CLASS_FOLDER}/{path}"), bytes)?;
    }
    run.warnings.extend(out.warnings());
    Ok(run)
}

fn class_files() -> Result<Vec<(String, Vec<u8>)>> {
    let Class { students } = toml::from_str(include_str!("class.toml"))?;
    let mut files = vec![(format!("{STUDENT} {}.zip", students.len() + 1), BROKEN_ARCHIVE.into())];
    for (number, SampleStudent { up_to, edits }) in (1..).zip(students) {
        for step in steps::STEPS.iter().filter(|step| !step.is_extra) {
            let is_begun = up_to.is_none_or(|last| step.number <= last);
            let solution = &embedded::reference(step)["lib.rs"];
            let mut code = if is_begun { solution.clone() } else { step.text.stub.into() };
            for (_, old, new) in edits.iter().filter(|(edited, ..)| *edited == step.number) {
                ensure!(code.contains(old), "step {} has no {old:?} to edit", step.number);
                code = code.replacen(old, new, 1);
            }
            files.push((format!("{STUDENT} {number:02}/{}", step.main_file()), code.into()));
        }
    }
    Ok(files)
}
