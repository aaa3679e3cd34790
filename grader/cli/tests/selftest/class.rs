//! A temporary class, graded through the program.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use queens_grader::embedded;
use queens_grader::results::{Results, Row};
use queens_grader::sandbox::Sandbox;
use tempfile::TempDir;

/// A folder that holds `class/`, and `grades/` once that is graded.
pub struct Class(TempDir);

pub fn reference(step: u8) -> String {
    embedded::reference(queens_checks::steps::numbered(step).unwrap())["lib.rs"].clone()
}

/// The reference of a step with one piece of text replaced.
pub fn edited(step: u8, from: &str, to: &str) -> String {
    let text = reference(step);
    assert!(text.contains(from), "step {step} does not hold {from:?}");
    text.replacen(from, to, 1)
}

impl Class {
    pub fn new() -> Class {
        Class(TempDir::new().unwrap())
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Hands in the reference up to step `last`, but for the steps in `own`.
    pub fn submit(&self, student: &str, last: u8, own: &[(u8, String)]) {
        for number in 1..=last {
            let text = own.iter().find(|(step, _)| *step == number).map(|(_, text)| text.clone());
            let path = format!(
                "class/{student}/{}/src/lib.rs",
                queens_checks::steps::numbered(number).unwrap().name
            );
            self.write(&path, text.unwrap_or_else(|| reference(number)));
        }
    }

    /// `queens-grader`, in this folder.
    pub fn program(&self) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_queens-grader"));
        command.current_dir(self.0.path());
        command
    }

    /// `queens-grader grade class`, in the sandbox wherever there is one.
    pub fn grade_command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = self.program();
        command.args(["grade", "class"]).args(arguments);
        command.args(SANDBOX.is_err().then_some("--no-sandbox"));
        command
    }

    pub fn grade(&self, arguments: &[&str]) -> Assert {
        Command::from_std(self.grade_command(arguments)).assert()
    }

    /// With no credit for near misses or named mistakes.
    pub fn grade_by_checks(&self, rubric: &str) {
        self.write("rubric.toml", format!("near_miss = 0\n{rubric}"));
        self.grade(&["--rubric", "rubric.toml"]).success();
    }

    pub fn results(&self) -> Results {
        Results::read(&self.path("grades")).unwrap()
    }

    pub fn row(&self, student: &str) -> Row {
        let mut rows = self.results().students.into_iter();
        rows.find(|row| row.student.id.as_ref() == student).unwrap()
    }

    /// The points of steps 1 to 5.
    pub fn points(&self, student: &str) -> Vec<f64> {
        self.row(student).steps.iter().take(5).map(|step| step.points.into()).collect()
    }

    pub fn total(&self, student: &str) -> Option<f64> {
        self.row(student).total.map(f64::from)
    }

    pub fn feedback(&self, student: &str) -> String {
        self.read(&format!("grades/students/{student}/feedback.txt"))
    }
}

static SANDBOX: LazyLock<Result<(), String>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    Sandbox::open(folder.path()).map(drop).map_err(|none| none.reason)
});

/// Where there is none, the test that asks is skipped.
pub fn has_sandbox() -> bool {
    SANDBOX.as_ref().inspect_err(|reason| queens_xtask::skip::skip(reason)).is_ok()
}
