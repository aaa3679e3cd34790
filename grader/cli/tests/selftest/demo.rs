//! The `demo` command.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use assert_cmd::Command;
use predicates::str::contains;
use queens_grader::results::{Row, Status};
use queens_xtask::samples::{self, Sample};

use crate::class::Class;

struct Demo {
    rows: Vec<Row>,
    /// What the first student's step 1 folder holds afterwards, by file name.
    first_folder: Vec<(String, String)>,
}

/// The demo runs in a folder where someone's own file has the name of one that it writes.
static DEMO: LazyLock<Demo> = LazyLock::new(|| {
    let class = Class::new();
    let folder = "grades/sample-class/Sample Student 01/exercises/step1-board/src";
    class.write(&format!("{folder}/lib.rs"), "mine");
    run_demo(&class).assert().success().stdout(contains("Sample Student 07"));
    let names = fs::read_dir(class.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let read = |name: String| (name.clone(), class.read(&format!("{folder}/{name}")));
    Demo {
        rows: class.results().students,
        first_folder: names.map(|name| read(name.into_string().unwrap())).collect(),
    }
});

fn run_demo(class: &Class) -> Command {
    let mut command = Command::from_std(class.program());
    command.args(["demo", "--out", "grades"]);
    command
}

#[test]
fn the_class_is_varied_and_has_one_unreadable_submission() {
    let (unreadable, graded) = DEMO.rows.split_last().unwrap();
    assert!(matches!(unreadable.status, Status::Unreadable(_)) && unreadable.total.is_none());
    assert_eq!(graded.len(), 11);
    let totals: BTreeSet<_> = graded.iter().map(|row| row.total.unwrap()).collect();
    assert!(totals.len() > 8, "{totals:?}");
}

#[test]
fn a_file_of_someone_elses_is_kept() {
    let text_of = |name| &DEMO.first_folder.iter().find(|(file, _)| file == name).unwrap().1;
    assert_eq!(text_of("lib.yours-1.rs"), "mine");
    assert!(text_of("lib.rs").contains("pub struct Board"));
}

#[test]
fn the_grades_of_a_real_class_are_not_replaced() {
    let class = Class::new();
    class.submit("ada", 1, &[]);
    class.grade(&[]).success();
    let grades = class.read("grades/grades.csv");
    run_demo(&class).assert().failure().stderr(contains("a real class"));
    assert_eq!(class.read("grades/grades.csv"), grades);
}

#[test]
fn no_two_submissions_of_a_written_class_are_alike() {
    let class = Class::new();
    let write = || samples::write_class(&class.path("class"), &[Sample::solutions()], 120);
    write().unwrap();
    let text = |number| {
        class.read(&format!("class/Sample Student {number:03}/exercises/step2-is-safe/src/lib.rs"))
    };
    assert_eq!((1..=120).map(text).collect::<BTreeSet<_>>().len(), 120);
    assert!(write().is_err(), "it must not write over a class");
}
