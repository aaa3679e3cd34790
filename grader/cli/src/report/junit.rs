//! `junit.xml`, for CI systems: a test suite for each student, and a test case for each step.

use queens_checks::report::headline;
use queens_checks::scheme::Scheme;
use queens_checks::text::escape_lines;
use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::feedback_text::step_text;
use crate::results::{Results, Row, Status, StepRow};

pub fn document(results: &Results, scheme: &Scheme) -> Result<String, SerializeError> {
    let suites = results.students.iter().map(|row| suite(row, results, scheme));
    Report::new("Eight queens").add_test_suites(suites).to_string()
}

fn suite(row: &Row, results: &Results, scheme: &Scheme) -> TestSuite {
    let student = text(row.student.id.as_ref());
    let mut suite = TestSuite::new(&student);
    for (name, value) in [
        ("name", row.student.name.clone()),
        ("total", row.total.map(|total| total.to_string()).unwrap_or_default()),
        ("max", results.max.to_string()),
        ("status", row.status_line()),
    ] {
        suite.add_property((name, text(&value).as_str()));
    }
    let mut add = |name: &str, mut status: TestCaseStatus, message: &str, details: &str| {
        status.set_message(text(message)).set_description(text(details));
        let mut case = TestCase::new(name, status);
        case.set_classname(&student);
        suite.add_test_case(case);
    };
    if row.status != Status::Graded {
        let error = TestCaseStatus::non_success(NonSuccessKind::Error);
        add("submission", error, &row.status.to_string(), &row.status_line());
    }
    for (step, StepRow { judged, .. }) in scheme.steps().zip(&row.steps) {
        let status = match scheme.passes(&judged.judgement) {
            true => TestCaseStatus::success(),
            // A bonus never turns a build red.
            false if scheme.worth(step).bonus => TestCaseStatus::skipped(),
            false => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        add(
            step.name(),
            status,
            &headline(step, &judged.judgement, scheme),
            &step_text(step, judged, scheme),
        );
    }
    suite
}

/// XML cannot hold most control characters, or these two non-characters, even escaped.
fn text(raw: &str) -> String {
    escape_lines(raw.lines()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
