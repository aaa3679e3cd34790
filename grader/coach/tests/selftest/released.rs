//! A handout of the release, which the grader's tests keep and describe.

use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use pretty_assertions::assert_eq;
use queens_checks::steps::numbered;

use crate::support::student::{Student, assert_says, main_file, solution};

#[test]
fn its_work_is_imported_from_the_folder_or_the_archive_and_still_passes() {
    for from in ["handout", "handout/PA0.tar"] {
        let student = Student::after_step(0);
        student.write(
            "old.tar.gz",
            include_bytes!("../../../cli/tests/selftest/released/handout.tar.gz"),
        );
        Command::new("tar")
            .args(["-xzf", "old.tar.gz"])
            .current_dir(student.path(""))
            .assert()
            .success();
        student.solve(8);
        student.hears(&["import", from, "--yes"]);

        for path in (1..=7).map(main_file).chain(["exercises/README.md".into()]) {
            assert_eq!(student.read(&path), student.read(&format!("handout/{path}")));
        }
        assert_eq!(student.read(&main_file(8)), solution(8), "an old stub replaces nothing");
        let examples = student.read("exercises/step1-board/tests/examples.rs");
        assert_eq!(examples.contains("fn a_test_of_my_own"), from == "handout");
        // Today's cargo files cannot run the release's given tests.
        for step in (1..=9).flat_map(numbered) {
            assert!(!student.path(&format!("exercises/{}/tests/checks.rs", step.name)).exists());
        }
        assert_says(&student.hears(&["submit"]), "100 of 100 points");
    }
}
