//! Gradescope's `results.json`.

use queens_checks::scheme::{Deliverable, Scheme};
use queens_checks::text::escape_controls;
use serde_json::{Value, json};

use crate::report::{Feedback, step_text};
use crate::results::{JudgedStep, RaceResult, Results, Row, Status};
use crate::submission::Submission;

/// Gradescope has no empty score, so a submission without a grade gets 0 and a line that says so.
pub fn of(results: &Results, scheme: &Scheme) -> Value {
    let row = &results.students[0];
    let feedback = Feedback { results, scheme, row, submission: &Submission::default() };
    let tests: Vec<Value> =
        feedback.steps().map(|(step, judged)| test(step, judged, scheme)).collect();
    let speed = row.race.as_ref().and_then(RaceResult::speed);
    json!({
        "score": row.total.unwrap_or_default(),
        "output": output(&feedback.total_line(), row),
        // The default for `output` renders HTML, and students choose their files' names.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": { "status": row.status.to_string(), "late": row.late },
        "tests": tests,
        "leaderboard": Vec::from_iter(speed.map(|speed| json!({ "name": "Speed", "value": speed }))),
    })
}

fn output(total_line: &str, row: &Row) -> String {
    let race = row.race.as_ref().map(RaceResult::to_string);
    let mut lines = vec![total_line];
    lines.extend(
        row.adjustments
            .iter()
            .chain(&row.comments)
            .chain(&row.notes)
            .chain(&race)
            .map(String::as_str),
    );
    if matches!(row.status, Status::Unreadable(_)) {
        lines.push("You can upload again: hand in the files that your assignment names.");
    }
    lines.into_iter().map(escape_controls).collect::<Vec<_>>().join("\n")
}

fn test(step: &dyn Deliverable, judged: &JudgedStep, scheme: &Scheme) -> Value {
    let judgement = &judged.judgement;
    let is_bonus = scheme.worth(step).bonus;
    json!({
        "number": step.number().to_string(),
        "name": format!("{}{}", step.title(), if is_bonus { " (bonus)" } else { "" }),
        "score": scheme.earned(step, judgement),
        "max_score": scheme.required_points(step),
        "status": if scheme.passes(judgement) { "passed" } else { "failed" },
        "output": step_text(step, judged, scheme),
    })
}
