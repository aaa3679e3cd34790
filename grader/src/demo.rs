//! The `demo` command: a made-up class, graded.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::grade::{self, Confinement, Request, Run};
use crate::out_folder::OutFolder;
use crate::results::{self, Results};
use crate::rubric::Rubric;
use crate::samples::{self, Sample};
use crate::sandbox::Sandbox;

const CLASS_LIST: &str = include_str!("../samples/demo.txt");
const STUDENT: &str = "Sample Student";
/// Where in `--out` the submissions are put, for people to read.
pub const CLASS_FOLDER: &str = "sample-class";
/// An upload that was cut short after its first bytes.
const BROKEN_ARCHIVE: &[u8] = b"PK\x03\x04";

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
    grade::check_temporary_folder()?;
    // What is graded is a private copy, so that only our own code can ever run without a sandbox.
    let private = tempfile::tempdir()?;
    let class = varied_class()?;
    let students = enrol(&class, class.len());
    let broken = format!("{STUDENT} {}.zip", students.len() + 1);
    write_students(private.path(), &students)?;
    fs::write(private.path().join(&broken), BROKEN_ARCHIVE)?;

    let confinement =
        if Sandbox::detect().is_ok() { Confinement::Sandbox } else { Confinement::None };
    let (inputs, rubric) = (vec![private.path().into()], Rubric::load(None)?);
    let mut run =
        grade::run(&Request { inputs, out: out.into(), rubric, jobs: None, confinement })?;

    let out = OutFolder::open(out)?;
    for student in &students {
        for (path, text) in student.files() {
            out.write(&format!("{CLASS_FOLDER}/{}/{path}", student.name), text.as_bytes())?;
        }
    }
    out.write(&format!("{CLASS_FOLDER}/{broken}"), BROKEN_ARCHIVE)?;
    run.warnings.extend(out.warnings());
    Ok(run)
}

/// The work of the demo's students: right, wrong and unfinished.
pub fn varied_class() -> Result<Vec<Sample>> {
    let stubs = Sample::stubs();
    let known = [samples::right()?, samples::wrong()?, vec![Sample::solutions(), stubs.clone()]];
    let work = |line: &str| {
        let (name, last) = line.split_once(" up to ").unwrap_or((line, "255"));
        let sample = known.iter().flatten().find(|sample| sample.name == name);
        let mut sample = sample.with_context(|| format!("no sample is called {name}"))?.clone();
        let last: u8 = last.parse()?;
        sample.steps.extend(stubs.steps.clone().into_iter().filter(|(step, _)| *step > last));
        Ok(sample)
    };
    CLASS_LIST.lines().map(work).collect()
}

/// Writes `count` submissions into `folder`, taking each of `work` in turn. No two have a begun
/// step in common, so grading one saves no work on another.
pub fn write_class(folder: &Path, work: &[Sample], count: usize) -> Result<()> {
    write_students(folder, &enrol(work, count))
}

fn enrol(work: &[Sample], count: usize) -> Vec<Sample> {
    let (stubs, digits) = (Sample::stubs(), count.to_string().len().max(2));
    let student = |(number, sample): (usize, &Sample)| {
        let mut student = Sample { name: format!("{STUDENT} {number:0digits$}"), ..sample.clone() };
        for (step, sources) in &mut student.steps {
            if stubs.steps.get(step) != Some(sources) {
                let signature = format!("\npub const SAMPLE_STUDENT: usize = {number};\n");
                sources.entry("lib.rs".into()).or_default().push_str(&signature);
            }
        }
        student
    };
    (1..=count).zip(work.iter().cycle()).map(student).collect()
}

fn write_students(folder: &Path, students: &[Sample]) -> Result<()> {
    students.iter().try_for_each(|student| {
        let folder = folder.join(&student.name);
        student.write(&folder).with_context(|| format!("cannot write {}", folder.display()))
    })
}
