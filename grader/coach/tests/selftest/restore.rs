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

    student.queens(&["restore"]).write_stdin("y\n").assert().failure().stderr(contains("--yes"));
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

#[test]
fn names_that_differ_only_in_case_come_back_as_they_were() {
    let student = Student::after_step(1);
    let src = student.path("exercises/step1-board/src");
    let files = [("same.rs", "// old"), ("changed.rs", "// old"), ("deep/mod.rs", "// old")];
    for (name, text) in files {
        student.write(&format!("exercises/step1-board/src/{name}"), text);
    }
    student.hears(&["check", "1"]);
    for (old, new) in [("same.rs", "Same.rs"), ("changed.rs", "Changed.rs"), ("deep", "Deep")] {
        std::fs::rename(src.join(old), src.join(new)).unwrap();
    }
    student.write("exercises/step1-board/src/Changed.rs", "// new");

    student.hears(&["restore", "1", "1"]);
    let mut names = Vec::from_iter(src.read_dir().unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["changed.rs", "deep", "lib.rs", "same.rs"]);
    for (name, text) in files {
        assert_eq!(student.read(&format!("exercises/step1-board/src/{name}")), text);
    }
    assert_eq!(student.read(".queens/backups/step1-board-1/src/Changed.rs"), "// new");
}

#[test]
fn an_archive_of_the_whole_course_brings_only_the_students_readme() {
    let old = Student::after_step(1);
    old.write("README.md", "The course");
    for readme in [None, Some("Sample Student")] {
        readme.inspect(|text| old.write("exercises/README.md", text));
        let mut tar = tar::Builder::new(Vec::new());
        tar.append_dir_all("./exercises", old.path("exercises")).unwrap();
        tar.append_path_with_name(old.path("README.md"), "./README.md").unwrap();
        let new = Student::after_step(0);
        new.write("all.tar", tar.into_inner().unwrap());
        new.hears(&["import", "all.tar", "--yes"]);
        assert_eq!(new.read(&main_file(1)), solution(1));
        let imported = std::fs::read_to_string(new.path("exercises/README.md")).ok();
        assert_eq!(imported.as_deref(), readme);
    }
}

#[test]
fn an_example_that_returns_a_result_is_imported_and_an_earlier_handouts_checks_are_not() {
    let (old, new) = (Student::after_step(1), Student::after_step(0));
    let [example, checks] =
        ["examples/mine.rs", "tests/checks.rs"].map(|it| format!("exercises/step1-board/{it}"));
    old.write(&example, "fn main() -> Result<(), String> {\n    Ok(())\n}\n");
    old.write(&checks, "fn main() -> ExitCode {\n    queens_checks::cargo_test()\n}\n");
    new.hears(&["import", old.path("").to_str().unwrap(), "--yes"]);
    assert!(new.path(&example).exists() && !new.path(&checks).exists());
}
