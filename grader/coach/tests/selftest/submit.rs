//! `queens submit`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;

use predicates::str::contains;
use queens_checks::steps::STEPS;

use crate::support::output_of;
use crate::support::student::{SYNTAX_ERROR, Student, assert_says};

fn packed(student: &Student) -> BTreeMap<String, Vec<u8>> {
    let mut archive = tar::Archive::new(fs::File::open(student.path("PA0.tar")).unwrap());
    let read = |entry: std::io::Result<tar::Entry<_>>| {
        let (mut entry, mut bytes) = (entry.unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().to_str().unwrap().into(), bytes)
    };
    archive.entries().unwrap().map(read).collect()
}

#[test]
fn it_packs_the_sources_as_saved_and_the_students_readme_alone() {
    let student = Student::after_step(0);
    let module = format!("step1-board/src/{}/mod.rs", "long_".repeat(25));
    let latin1 = b"// caf\xe9\r\n";
    student.write(&format!("exercises/{module}"), latin1);
    student.write("exercises/ReadMe.TXT", "Sample Student 07");
    for unwanted in ["README.md", "exercises/ReadMe.TXT~", "exercises/step1-board/src/.lib.rs"] {
        student.write(unwanted, "unwanted");
    }
    let text = output_of(student.queens(&["submit"]).current_dir(student.path("docs")));
    assert!(!text.contains("README"), "{text}");

    let stubs =
        STEPS.iter().map(|step| (format!("{}/src/lib.rs", step.name), step.text.stub.into()));
    let own = [(module, latin1.to_vec()), ("ReadMe.TXT".into(), b"Sample Student 07".to_vec())];
    assert_eq!(packed(&student), stubs.chain(own).collect());
}

#[test]
fn the_same_work_gives_the_same_bytes() {
    let [first, second] = [1_000_000, 2_000_000].map(|seconds| {
        let student = Student::after_step(0);
        let file = fs::File::options().write(true).open(student.path(&STEPS[0].main_file()));
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
        file.unwrap().set_modified(time).unwrap();
        student.hears(&["submit"]);
        fs::read(student.path("PA0.tar")).unwrap()
    });
    assert!(first == second);
}

#[test]
fn broken_work_is_packed_and_the_steps_that_it_holds_up_are_named() {
    let student = Student::after_step(4);
    student.save(SYNTAX_ERROR);
    student.write("exercises/README.md", "\n");
    let text = student.hears(&["submit"]);
    assert_says(&text, "Score so far: 10 of 100 points.");
    assert_says(&text, "until step 2 passes: step 3, step 4.");
    assert_says(&text, "your README is missing or empty");
    assert_says(
        &String::from_utf8_lossy(&packed(&student)["step2-is-safe/src/lib.rs"]),
        "false false",
    );
}

#[test]
fn it_packs_where_the_checks_cannot_run() {
    let student = Student::after_step(1);
    let text = output_of(student.queens(&["submit"]).env_remove("CARGO").env("PATH", ""));
    assert_says(&text, "There is no score to show.");
    assert_eq!(packed(&student).len(), STEPS.len());
}

#[test]
fn a_failed_write_is_an_error_and_leaves_nothing_behind() {
    let student = Student::after_step(0);
    student.write("PA0.tar/kept", "");
    let files = || fs::read_dir(student.path("")).unwrap().count();
    let before = files();
    student.queens(&["submit"]).assert().failure().stderr(contains("could not be written"));
    assert_eq!(files(), before);
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_keeps_the_last_archive_and_blocks_no_later_one() {
    let student = Student::after_step(0);
    student.write("PA0.tar", "the last one");
    // The system kills a program at its first file over this size.
    let limited = format!("ulimit -f 1; exec {:?} submit", crate::support::PROGRAM);
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", &limited]).current_dir(student.path("")).assert().interrupted();
    assert_eq!(student.read("PA0.tar"), "the last one");
    student.hears(&["submit"]);
    assert_eq!(packed(&student).len(), STEPS.len());
}

#[test]
fn the_command_that_undoes_a_drop_works_where_it_was_printed() {
    let module = "exercises/step1-board/src/exercises/mod.rs";
    for folder in ["", "exercises/step1-board"] {
        let student = Student::after_step(1);
        let run = |args: &[&str]| output_of(student.queens(args).current_dir(student.path(folder)));
        student.write(module, "// mine");
        run(&["submit"]);
        let good = packed(&student);
        run(&["reset", "1", "--yes"]);
        let text = run(&["submit"]);
        let path = text.lines().find_map(|line| line.trim().strip_prefix("cargo queens import "));
        run(&["import", path.expect(&text).trim_matches('"'), "--yes"]);
        run(&["submit"]);
        assert_eq!(packed(&student), good);
    }
}
