//! One cause of failure, in words.

use super::page::{Page, Tone};
use crate::scheme::Deliverable;
use crate::text::checksum;
use crate::verdict::{CompileError, Failure, Judgement, Verdict};

/// What went wrong, without advice on what to type next.
pub fn verdict(step: &dyn Deliverable, verdict: &Verdict) -> Page {
    let mut page = Page::default();
    match verdict {
        Verdict::Passed | Verdict::Blocked { .. } | Verdict::Unwritten { todo: None } => {}
        Verdict::Missing => page.say(Tone::Prose, &step.when_missing()),
        Verdict::Unwritten { todo: Some(location) } => {
            page.say(Tone::Prose, &format!("The checks reached the todo!() at {location}."));
        }
        Verdict::Entangled { with } => page.say(Tone::Prose, &format!(
            "This step uses something that you added to step {with}, which does not pass, and our step {with} \
             cannot take its place. So the fault may be in step {with} alone. Your instructor has been told."
        )),
        Verdict::Refused(error) => compile_error(&mut page, error),
        Verdict::Failed(failed) => failure(&mut page, step, failed),
    }
    page
}

pub fn warnings(judgement: &Judgement) -> Page {
    let mut page = Page::default();
    if !judgement.warnings.is_empty() {
        page.say(Tone::Prose, "The compiler also warns of this:");
        page.quote(&judgement.warnings.join("\n\n"));
    }
    page
}

fn compile_error(page: &mut Page, error: &CompileError) {
    if let Some(trap) = &error.trap {
        page.say(Tone::Diagnosis, &trap.message);
        page.gap();
    }
    page.quote(&error.message);
    page.gap();
    if error.others > 0 {
        let text = format!(
            "This is the first of {} errors. The others may go once you fix it.",
            error.others + 1
        );
        page.say(Tone::Prose, &text);
    }
}

fn failure(page: &mut Page, step: &dyn Deliverable, failure: &Failure) {
    let Failure { mistake, exhibit, got, trap, location, bad_move, printed, .. } = failure;
    if let Some(mistake) = mistake {
        page.say(Tone::Diagnosis, &mistake.message);
        page.gap();
    }
    page.fact("Call:", &exhibit.call);
    if let Some(drawing) = exhibit.drawing() {
        page.board(drawing);
    }
    page.fact("Expected:", &exhibit.expected);
    page.fact("Got:", &got.summary);
    if let Some(location) = location {
        page.fact("At:", &location.to_string());
    }
    if let Some(drawing) = &got.drawing {
        page.board(drawing);
    }
    if let Some(diff) = &got.diff {
        page.gap();
        page.diff(diff);
    }
    if let Some(trap) = trap {
        page.gap();
        page.say(if mistake.is_none() { Tone::Diagnosis } else { Tone::Prose }, &trap.message);
    }
    if let Some((location, what)) = bad_move {
        page.gap();
        page.say(
            Tone::Prose,
            &format!(
                "In a replay of this call, the first move that breaks a rule is this one: {what}"
            ),
        );
        page.fact("At:", &location.to_string());
    }
    if !printed.trim().is_empty() {
        page.gap();
        page.say(Tone::Prose, "Your code printed:");
        page.quote(printed);
    }
    if !exhibit.test.is_empty() {
        page.gap();
        page.say(
            Tone::Prose,
            "To try this case alone, paste it into the step's tests/examples.rs:",
        );
        page.code(&test_function(&exhibit.test));
        page.say(Tone::Prose, "Then run:");
        page.code(&format!(
            "cargo test -p {} --test examples {}",
            step.name(),
            test_name(&exhibit.test)
        ));
    }
}

/// A whole `#[test]` around an exhibit's lines.
pub fn test_function(body: &str) -> String {
    let lines: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("#[test]\nfn {}() {{\n{lines}}}", test_name(body))
}

/// Differs from case to case, so that several can be pasted into one file.
pub fn test_name(body: &str) -> String {
    format!("case_{:06x}", checksum(body) >> 40)
}
