//! Reading submissions.

mod classes;
mod limits;
mod platforms;
mod properties;
mod submissions;

use queens_grader::intake::{self, Roster};
use queens_grader::submission::Submission;
use tempfile::TempDir;

use crate::archives::Files;

const STEP_1: &str = "step1-board/src/lib.rs";
const STEP_2: &str = "step2-is-safe/src/lib.rs";

/// Two steps, which `mark` tells from anybody else's.
fn work(mark: &str) -> Files {
    Files::one(STEP_1, format!("// {mark}\n")).with(STEP_2, "pub fn is_safe() {}\n")
}

struct Class {
    roster: Roster,
    _folder: TempDir,
}

impl Class {
    /// Writes `files`, and lists the `inputs` among them.
    fn list(files: &Files, inputs: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        files.write(&folder);
        let inputs: Vec<_> = inputs.iter().map(|input| folder.path().join(input)).collect();
        let roster =
            intake::list("".as_ref(), &inputs, &folder.path().join("class/out/grades")).unwrap();
        Self { roster, _folder: folder }
    }

    fn in_folder(files: Files) -> Self {
        Self::list(&files.under("class"), &["class"])
    }

    fn in_zip(files: Files) -> Self {
        Self::list(&Files::one("class.zip", files.zip()), &["class.zip"])
    }

    fn ids(&self) -> Vec<String> {
        self.roster.students().iter().map(|student| student.id.to_string()).collect()
    }

    /// `id: mark` for each student, or `id: status`.
    fn rows(&self) -> Vec<String> {
        let row = |(index, id)| match self.roster.read(index) {
            Ok(submission) => format!("{id}: {}", mark(&submission)),
            Err(cause) => format!("{id}: {cause}"),
        };
        self.ids().into_iter().enumerate().map(row).collect()
    }
}

fn mark(submission: &Submission) -> &str {
    submission.steps[&1]["lib.rs"].trim_start_matches("// ").trim_end()
}

/// Reads `files` as one student's folder in a class.
fn read(files: Files) -> Result<Submission, String> {
    let class = Class::in_folder(files.under("a").and(work("b").under("b")));
    assert_eq!(class.ids(), ["a", "b"]);
    class.roster.read(0).map_err(|cause| cause.to_string())
}

fn read_archive(bytes: Vec<u8>) -> Result<Submission, String> {
    read(Files::one("PA0.tar", bytes))
}
