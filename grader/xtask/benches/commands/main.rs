//! Times the grader's commands, and the student's from a fresh handout. It needs Linux.
//!
//! `cargo bench -p queens-xtask --bench commands -- [PART]...`, where a part is one of [`PARTS`]. With none it runs
//! them all, which takes over half an hour on two cores.

mod beginners;
mod edits;
mod grading;
mod meter;
mod student;
mod yardstick;

use std::path::Path;
use std::{env, fs};

type Part = fn(&Path);

const PARTS: [(&str, Part); 7] = [
    ("student", student::every_command),
    ("edits", edits::beside_rustlings),
    ("yardstick", grading::beside_cargo_test),
    ("beginners", beginners::scores_and_lines),
    ("class", grading::real_class),
    ("fairness", grading::under_load),
    ("scale", grading::at_scale),
];

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for word in &wanted {
        assert!(PARTS.iter().any(|(name, _)| name == word), "no part is called {word}");
    }
    meter::run(queens_xtask::workspace::root(), "cargo build --release --package queens-grader");
    println!("| Job | Wall s | CPU s | Own MB |\n| --- | --- | --- | --- |");
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            let folder = tempfile::tempdir().unwrap();
            part(folder.path());
        }
    }
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
