//! The weeks after the first run, through the real commands.

mod copies;
mod damaged;
mod lateness;
mod memory;
mod returning;
mod sheets;
mod walk;

use std::fs;
use std::io::{Cursor, Read};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::archives::Files;
use crate::class::{Class, edited, reference};

/// The solutions up to this step, and a README.
fn work(last: u8) -> Files {
    let step = |number| {
        (
            queens_checks::steps::numbered(number).unwrap().main_file(),
            reference(number).into_bytes(),
        )
    };
    Files((1..=last).map(step).collect()).with("exercises/README.md", "Mine.")
}

impl Class {
    /// Arguments are parted by spaces, and a `+` stands for a space within one.
    #[track_caller]
    pub fn run(&self, line: &str) -> Assert {
        let mut command = Command::from_std(self.program());
        command.args(line.split(' ').map(|word| word.replace('+', " ")));
        let runs_code = line.starts_with("add") || line.split(' ').next() == Some("grade");
        command.args(runs_code.then_some("--no-sandbox")).assert()
    }

    /// Writes a zip in which each entry holds the work up to a step.
    fn download(&self, name: &str, entries: &[(&str, u8)]) {
        let entry = |&(name, last): &(&str, u8)| (name.to_owned(), work(last).tar());
        self.write(name, Files(entries.iter().map(entry).collect()).zip());
    }

    fn totals(&self) -> Vec<f64> {
        self.results().students.iter().map(|row| row.total.unwrap().into()).collect()
    }

    /// The filled export, and what the command said.
    #[track_caller]
    fn fill(&self, export: &str, options: &str) -> (String, String) {
        self.write("export.csv", export);
        ["export-graded.csv", "feedback.zip"]
            .iter()
            .for_each(|name| drop(fs::remove_file(self.path(name))));
        let run = self.run(format!("gradebook export.csv {options}").trim()).success();
        (
            self.read("export-graded.csv"),
            String::from_utf8(run.get_output().stdout.clone()).unwrap(),
        )
    }

    fn feedback_zip(&self) -> Vec<(String, Vec<u8>)> {
        unzipped(fs::read(self.path("feedback.zip")).unwrap())
    }

    fn tells(&self, student: &str, words: &str) -> bool {
        Vec::from_iter(self.feedback(student).split_whitespace()).join(" ").contains(words)
    }
}

fn unzipped(bytes: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = zip.len();
    let entry = |index| {
        let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (file.name().unwrap().to_string(), content)
    };
    (0..count).map(entry).collect()
}
