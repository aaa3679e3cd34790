//! `queens restore`.

use predicates::str::contains;
use pretty_assertions::assert_eq;
use queens_checks::steps::STEPS;
use queens_checks::versions::Versions;

use crate::support::student::{NO_COLUMNS, Student, assert_says, main_file, solution};

#[test]
fn a_handout_that_was_copied_over_the_work_loses_none_of_it() {
    let student = Student::after_step(5);
    assert_says(&student.hears(&["restore"]), "No version is kept yet");
    student.hears(&["submit"]);
    let good = student.read("PA0.tar");
    STEPS.iter().for_each(|step| student.write(&step.main_file(), step.text.stub));

    student.queens(&["check"]).assert().failure().stdout(contains("cargo queens restore"));
    let text = student.hears(&["submit"]);
    assert_says(&text, "your score has dropped from 100 to 0 points");
    assert!(student.read(".queens/PA0-1.tar") == good);

    assert_says(&student.hears(&["restore"]), "Nothing was changed");
    student.hears(&["restore", "--yes"]);
    assert!(!student.hears(&["submit"]).contains("dropped") && student.read("PA0.tar") == good);
}

#[test]
fn any_version_comes_back_and_what_it_replaces_is_kept() {
    let student = Student::after_step(2);
    student.hears(&["check", "2"]);
    student.save(NO_COLUMNS);
    student.write("exercises/step2-is-safe/src/deep/helper.rs", "// 7 größer\n");
    student.queens(&["check", "2"]).assert().failure();
    student.write(&main_file(2), "// Never checked");
    let listed = student.hears(&["restore", "2"]);
    assert_says(&listed, "1 just now, passed 13 of 13 checks");
    assert_says(&listed, "passed 8 of 13 checks");

    student.queens(&["restore", "2"]).write_stdin("1\n").assert().success();
    assert_eq!(student.read(&main_file(2)), solution(2));
    assert!(!student.path("exercises/step2-is-safe/src/deep").exists());
    student.hears(&["restore", "2", "2"]);
    assert_eq!(student.read("exercises/step2-is-safe/src/deep/helper.rs"), "// 7 größer\n");
    student.hears(&["restore", "2", "3"]);
    assert_eq!(student.read(&main_file(2)), "// Never checked");
    student.queens(&["restore", "2", "9"]).assert().failure().stderr(contains("no version \"9\""));
}

#[test]
fn any_text_is_kept_whole_and_the_best_outlasts_the_limits() {
    let student = Student::after_step(1);
    student.hears(&["check", "1"]);
    let (versions, mut random) =
        (Versions::of(&student.path(""), STEPS[0]), fastrand::Rng::with_seed(1));
    for round in 0..220 {
        let pieces = (0..random.usize(..9))
            .flat_map(|_| random.choice(["\n", "3 lib.rs\n", "é", " ", "\r"]));
        let text = format!("{}{round}", String::from_iter(pieces)).repeat(if round > 215 {
            500_000
        } else {
            1
        });
        let sources = [("a b/c.rs".into(), text), ("lib.rs".into(), String::new())].into();
        versions.keep(&sources, None).unwrap();
        let all = versions.all();
        assert!(all.last().unwrap().sources == sources && all[0].checks.0 > 0);
        assert!(all.len() <= if round > 218 { 3 } else { 200 }, "{}", all.len());
    }
}
