//! The `gradebook` command.

mod cells;
mod files;
mod hand_edits;
mod matching;
mod moodle_teams;
mod resaved;
mod whole_term;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use queens_grader::results::{self, Results, Row, Status};
use queens_grader::student::{Platform, Student};
use tempfile::TempDir;

use crate::archives::Files;

/// A finished run out of 100 points, in the folder `grades`.
struct Term(TempDir);

/// The new file, and what the command printed.
struct Filled {
    file: Vec<u8>,
    account: String,
}

impl Filled {
    fn text(&self) -> &str {
        str::from_utf8(&self.file).unwrap()
    }

    #[track_caller]
    fn assert_says(&self, expected: &str) {
        assert!(self.account.contains(expected), "{expected:?} is not in:\n{}", self.account);
    }
}

impl Term {
    /// Each student is an id, a name and a total.
    fn of(platform: Platform, students: &[(&str, &str, Option<f64>)]) -> Self {
        Self::graded(
            students.iter().map(|&(id, name, total)| (Student::new(platform, id, name), total)),
        )
    }

    fn graded(students: impl IntoIterator<Item = (Student, Option<f64>)>) -> Self {
        let row = |(student, total): (_, Option<f64>)| {
            let status = total.map_or(Status::Unreadable("a PDF".into()), |_| Status::Graded);
            Row { total: total.map(Into::into), ..Row::new(student, status) }
        };
        let results = Results {
            format: results::FORMAT,
            toolchain: String::new(),
            max: 100.0.into(),
            steps: Vec::new(),
            manual: Default::default(),
            students: students.into_iter().map(row).collect(),
        };
        let folder = TempDir::new().unwrap();
        Files::one("grades/results.json", serde_json::to_vec(&results).unwrap()).write(&folder);
        Self(folder)
    }

    /// Runs `grade` on a download of these entries, each of which earns 10 points.
    fn downloaded(entries: &[&str]) -> Self {
        let work = |entry: &&str| (entry.to_string(), solutions(&["step1-board"]).tar());
        Self::from_download(&Files(entries.iter().map(work).collect()))
    }

    fn from_download(download: &Files) -> Self {
        let term = Self(TempDir::new().unwrap());
        Files::one("download.zip", download.zip()).write(&term.0);
        term.grade(&[]);
        term
    }

    fn grade(&self, options: &[&str]) {
        let mut grade = cargo_bin_cmd!("queens-grader");
        grade.current_dir(&self.0).args(["grade", "download.zip", "--no-sandbox", "--jobs=1"]);
        grade.args(options).assert().success();
    }

    fn command(&self, export: impl AsRef<[u8]>) -> Command {
        fs::write(self.0.path().join("export.csv"), export).unwrap();
        let mut command = cargo_bin_cmd!("queens-grader");
        command.current_dir(&self.0).args(["gradebook", "export.csv"]);
        command
    }

    /// What was written, or else the error, after which nothing may have been written.
    fn try_fill(&self, export: impl AsRef<[u8]>, options: &[&str]) -> Result<Filled, String> {
        let output = self.command(export).args(options).output().unwrap();
        let path = self.0.path().join("export-graded.csv");
        if !output.status.success() {
            assert_eq!((output.status.code(), path.exists()), (Some(1), false), "{output:?}");
            return Err(String::from_utf8(output.stderr).unwrap());
        }
        let file = fs::read(&path).unwrap();
        fs::remove_file(path).unwrap();
        Ok(Filled { file, account: String::from_utf8(output.stdout).unwrap() })
    }

    #[track_caller]
    fn fill(&self, export: impl AsRef<[u8]>) -> Filled {
        self.try_fill(export, &[]).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, export: &str, options: &[&str], cause: &str) {
        let error = self.try_fill(export, options).err().expect("it should be refused");
        assert!(error.contains(cause), "{error}");
    }

    /// In `table`, `{85}` stands for a cell that is empty in the export and 85 afterwards.
    #[track_caller]
    fn assert_fills(&self, table: &str) -> Filled {
        self.assert_fills_with(table, &[])
    }

    #[track_caller]
    fn assert_fills_with(&self, table: &str, options: &[&str]) -> Filled {
        let (before, after) = before_and_after(table);
        let filled = self.try_fill(before, options).unwrap();
        pretty_assertions::assert_eq!(filled.text(), after);
        filled
    }
}

fn before_and_after(table: &str) -> (String, String) {
    (table.split(['{', '}']).step_by(2).collect(), table.replace(['{', '}'], ""))
}

fn solutions(steps: &[&str]) -> Files {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../solutions");
    let lib = |step| format!("{step}/src/lib.rs");
    Files(steps.iter().map(|step| (lib(step), fs::read(folder.join(lib(step))).unwrap())).collect())
}
