//! A student's copy of the course in a temporary folder, made from the starters and the solutions.

use std::fs;
use std::path::PathBuf;

use queens_checks::steps::STEPS;
use queens_xtask::workspace::{self, read, root};
use tempfile::TempDir;

/// Edits that break a solution: its step, the text to find, and what to put there.
pub type Bug = (u8, &'static str, &'static str);
pub const NO_COLUMNS: Bug = (2, "same_col || ", "");
pub const SYNTAX_ERROR: Bug = (2, "return false;", "return false false;");
pub const NO_TAKING_BACK: Bug = (3, "board.remove(row, col);", "");

pub struct Student {
    folder: TempDir,
}

impl Student {
    /// A student who has solved the steps up to this one, and not begun the others.
    pub fn after_step(last: u8) -> Student {
        let folder = tempfile::Builder::new().prefix("my cours\u{e9} ").tempdir().unwrap();
        let student = Student { folder };
        student.write("Cargo.toml", "[workspace]\n");
        for step in STEPS {
            for (path, text) in
                step.starter(&queens_checks::scheme::Scheme::new(queens_checks::steps::STEPS))
            {
                student.write(&format!("exercises/{}/{path}", step.name), text);
            }
            student.write(&step.lesson(), read(&root().join(step.lesson())));
            if (1..=last).contains(&step.number) {
                student.solve(step.number);
            }
        }
        // Builds may share a folder, and then the part that never changes is compiled once.
        #[cfg(unix)]
        {
            fs::create_dir(student.path("target")).unwrap();
            std::os::unix::fs::symlink(env!("CARGO_TARGET_TMPDIR"), student.path("target/tmp"))
                .unwrap();
        }
        student
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn solve(&self, step: u8) {
        self.write(&main_file(step), solution(step));
    }

    pub fn save(&self, (step, right, wrong): Bug) {
        assert!(solution(step).contains(right), "step {step}'s solution has no {right:?}");
        self.write(&main_file(step), solution(step).replacen(right, wrong, 1));
    }

    pub fn queens(&self, args: &[&str]) -> assert_cmd::Command {
        let mut command = super::queens(args);
        command.current_dir(self.folder.path());
        command
    }

    /// What a command that succeeds prints, on one line, so that wrapping does not matter.
    pub fn hears(&self, args: &[&str]) -> String {
        unwrapped(&super::output_of(&mut self.queens(args)))
    }

    #[cfg(unix)]
    pub fn at_terminal(&self, args: &[&str], width: u16, height: u16) -> super::pty::Terminal {
        super::pty::Terminal::run(
            super::pty::command(args).current_dir(self.folder.path()),
            width,
            height,
        )
    }
}

pub fn main_file(step: u8) -> String {
    queens_checks::steps::numbered(step).unwrap().main_file()
}

pub fn solution(step: u8) -> String {
    workspace::solution(queens_checks::steps::numbered(step).unwrap())
}

pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(unwrapped(text).contains(words), "there is no {words:?} in:\n{text}");
}
