//! The `demo` command: a made-up class, graded.

use std::path::Path;

use anyhow::{Result, ensure};
use queens_checks::steps;
use queens_runner::write_files;
use serde::Deserialize;

use crate::class::Class;
use crate::grade::{self, Confinement};
use crate::out_folder::OutFolder;
use crate::results::{self, Results, Run};
use crate::rubric::Rubric;
use crate::rust_assignment::RustAssignment;
use crate::work_folder::check_temporary_folder;
use crate::{embedded, intake};

const STUDENT: &str = "Sample Student";
/// Where in `--out` the submissions are put, for people to read.
const CLASS_FOLDER: &str = "sample-class";
const README: &str = "A sample student wrote this.\n";
/// An upload that was cut short after its first bytes.
const BROKEN_ARCHIVE: &[u8] = b"PK\x03\x04";

/// The step, the old text and the new.
type Edit = (u8, String, String);

#[derive(Deserialize)]
struct SampleClass {
    own_style: Vec<Edit>,
    students: Vec<SampleStudent>,
}

/// See `class.toml`.
#[derive(Deserialize)]
struct SampleStudent {
    up_to: Option<u8>,
    #[serde(default)]
    edits: Vec<Edit>,
    #[serde(default)]
    careless: bool,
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

    let roster = intake::list("".as_ref(), &[private.path().into()], out)?;
    let rubric = Rubric::load(&RustAssignment, None)?;
    let mut class = Class::for_one_run(out.into(), &RustAssignment, rubric, roster);
    class.remember_as(out.join(CLASS_FOLDER))?;
    let mut run = grade::run(class, Confinement::IfPossible, None)?;

    let out = OutFolder::open(out)?;
    for (path, bytes) in &files {
        out.write(&format!("{CLASS_FOLDER}/{path}"), bytes)?;
    }
    run.warnings.extend(out.warnings());
    Ok(run)
}

fn class_files() -> Result<Vec<(String, Vec<u8>)>> {
    let SampleClass { own_style, students } = toml::from_str(include_str!("class.toml"))?;
    let mut files = vec![(format!("{STUDENT} {}.zip", students.len() + 1), BROKEN_ARCHIVE.into())];
    for (number, SampleStudent { up_to, edits, careless }) in (1..).zip(students) {
        let folder = format!("{STUDENT} {number:02}");
        files.extend((!careless).then(|| (format!("{folder}/exercises/README.md"), README.into())));
        for step in steps::STEPS.iter().filter(|step| !step.is_extra) {
            let is_begun = up_to.is_none_or(|last| step.number <= last);
            let solution = &embedded::reference(step)["lib.rs"];
            let mut code = if is_begun { solution.clone() } else { step.text.stub.into() };
            let style = own_style.iter().filter(|_| is_begun && !careless);
            for (_, old, new) in
                edits.iter().chain(style).filter(|(edited, ..)| *edited == step.number)
            {
                ensure!(code.contains(old), "step {} has no {old:?} to edit", step.number);
                code = code.replacen(old, new, 1);
            }
            files.push((format!("{folder}/{}", step.main_file()), code.into()));
        }
    }
    Ok(files)
}
