//! `junit.xml`, for CI systems: a test suite for each student, and a test case for each step.
//!
//! A template writes it, since `quick-junit` makes the first build a fortieth longer.

use askama::Template;
use queens_checks::report::headline;
use queens_checks::scheme::Scheme;
use queens_checks::text::escape_lines;

use super::feedback_text::step_text;
use crate::results::{Results, Row, Status, StepRow};

#[derive(Template)]
#[template(path = "junit.xml")]
struct Document {
    suites: Vec<Suite>,
}

struct Suite {
    student: String,
    properties: [(&'static str, String); 4],
    cases: Vec<Case>,
}

struct Case {
    name: String,
    /// `error`, `failure` or `skipped`. A case that passes has none.
    element: Option<&'static str>,
    message: String,
    details: String,
}

impl Document {
    fn cases(&self) -> usize {
        self.suites.iter().map(|suite| suite.cases.len()).sum()
    }

    fn count(&self, element: &str) -> usize {
        self.suites.iter().map(|suite| suite.count(element)).sum()
    }
}

impl Suite {
    fn count(&self, element: &str) -> usize {
        self.cases.iter().filter(|case| case.element == Some(element)).count()
    }
}

pub fn document(results: &Results, scheme: &Scheme) -> askama::Result<String> {
    let suites = results.students.iter().map(|row| suite(row, results, scheme)).collect();
    Ok(Document { suites }.render()? + "\n")
}

fn suite(row: &Row, results: &Results, scheme: &Scheme) -> Suite {
    let properties = [
        ("name", text(&row.student.name)),
        ("total", row.total.map(|total| total.to_string()).unwrap_or_default()),
        ("max", results.max.to_string()),
        ("status", text(&row.status_line())),
    ];
    let mut cases = Vec::new();
    let mut add = |name: &str, element, message: &str, details: &str| {
        cases.push(Case {
            name: name.into(),
            element,
            message: text(message),
            details: text(details),
        })
    };
    if row.status != Status::Graded {
        add("submission", Some("error"), &row.status.to_string(), &row.status_line());
    }
    for (step, StepRow { judged, .. }) in scheme.steps().zip(&row.steps) {
        // A bonus never turns a build red.
        let element = if scheme.worth(step).bonus { "skipped" } else { "failure" };
        add(
            step.name(),
            (!scheme.passes(&judged.judgement)).then_some(element),
            &headline(step, &judged.judgement, scheme),
            &step_text(step, judged, scheme),
        );
    }
    Suite { student: text(row.student.id.as_ref()), properties, cases }
}

/// XML cannot hold most control characters, or these two non-characters, even escaped.
fn text(raw: &str) -> String {
    escape_lines(raw.lines()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
