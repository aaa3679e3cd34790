//! Judgements in words: the same in `cargo test`, in the coach and in the grader's feedback.

mod page;

use std::path::MAIN_SEPARATOR_STR;

pub use self::page::{Block, Page, Tone};
use crate::course::StepStatus;
use crate::scheme::{Deliverable, Scheme};
use crate::step::Step;
use crate::verdict::{CompileError, Failure, Judgement, Verdict};

/// The width that feedback is wrapped to where no terminal says otherwise.
pub const WIDTH: usize = 80;

/// All that a student at work is told about a step.
pub fn status(status: &StepStatus, scheme: &Scheme) -> Page {
    let StepStatus { step, judgement, waits_on } = status;
    let mut page = Page::default();
    let (step, judgement) = match waits_on {
        Some((earlier, its_judgement)) => {
            let (later, number) = (step.number, earlier.number);
            let text = format!(
                "Step {later} builds on step {number}, which does not pass yet. Start there."
            );
            page.say(Tone::Bad, &text);
            page.gap();
            let is_untouched = judgement.verdict == Verdict::Unwritten { todo: None };
            if is_untouched { (*step, judgement) } else { (*earlier, its_judgement) }
        }
        None => (*step, judgement),
    };
    if scheme.passes(judgement) {
        page.say(Tone::Good, &headline(step, judgement, scheme));
        return page;
    }
    page.say(Tone::Bad, &headline(step, judgement, scheme));
    if judgement.was_asked() {
        page.append(checklist(judgement, scheme));
    }
    page.gap();
    page.append(verdict(step, &judgement.verdict));
    page.gap();
    page.append(next_moves(step, &judgement.verdict));
    page
}

/// The step's state in one line.
pub fn headline(step: &dyn Deliverable, judgement: &Judgement, scheme: &Scheme) -> String {
    let passed = judgement.checks.iter().filter(|check| check.passed).count();
    let mut tally = format!("{passed} of {} checks", judgement.checks.len());
    let points = scheme.worth(step).points;
    if points != Default::default() {
        tally += &format!(", {} of {points} points", scheme.earned(step, judgement));
    }
    let state = match judgement.verdict {
        _ if scheme.passes(judgement) => format!("passes: {tally}"),
        Verdict::Missing => "is missing".into(),
        Verdict::Unwritten { .. } if passed == 0 => "is not written yet".into(),
        Verdict::Unwritten { .. } => format!("is not finished: {tally}"),
        Verdict::Refused(_) => "does not compile".into(),
        Verdict::Blocked { by } => format!("cannot be compiled until step {by} can"),
        _ => format!("does not pass: {tally}"),
    };
    format!("{} {state}.", step.heading())
}

/// Each check, and whether it passed.
pub fn checklist(judgement: &Judgement, scheme: &Scheme) -> Page {
    let mut page = Page::default();
    for check in &judgement.checks {
        let (tone, mark) =
            if check.passed { (Tone::Good, "  ok    ") } else { (Tone::Bad, "  FAIL  ") };
        let bonus = if scheme.is_bonus(check) { " (bonus)" } else { "" };
        page.labelled(tone, mark, &format!("{}{bonus}", check.title));
    }
    page
}

/// What went wrong, without advice on what to type next.
pub fn verdict(step: &dyn Deliverable, verdict: &Verdict) -> Page {
    let mut page = Page::default();
    match verdict {
        Verdict::Passed | Verdict::Blocked { .. } | Verdict::Unwritten { todo: None } => {}
        Verdict::Missing => page.say(Tone::Prose, &step.when_missing()),
        Verdict::Unwritten { todo: Some(location) } => {
            page.say(Tone::Prose, &format!("The checks reached the todo!() at {location}."));
        }
        Verdict::Refused(error) => compile_error(&mut page, error),
        Verdict::Failed(failed) => failure(&mut page, failed),
    }
    page
}

/// The file to edit, and the commands that help.
pub fn next_moves(step: &Step, verdict: &Verdict) -> Page {
    let mut page = Page::default();
    page.fact("Edit:", &step.main_file());
    page.fact("Lesson:", &step.lesson());
    if let Verdict::Failed(_) = verdict {
        page.fact("Examples:", &format!("cargo test -p {} --test examples", step.name));
    }
    match verdict {
        // Cargo refuses a workspace with a step's source missing, so it cannot start the coach.
        Verdict::Missing => {
            let coach = ["target", "coach", "queens"].join(MAIN_SEPARATOR_STR);
            page.fact("Restore:", &format!("{coach} reset {}", step.number));
        }
        Verdict::Failed(_) | Verdict::Refused(CompileError { trap: Some(_), .. }) => {
            page.fact("Stuck?", &format!("cargo queens hint {}", step.number));
        }
        _ => {}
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

fn failure(page: &mut Page, failure: &Failure) {
    let Failure { mistake, exhibit, got, trap, location, printed, .. } = failure;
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
    }
}

/// A whole `#[test]` around an exhibit's lines.
pub fn test_function(body: &str) -> String {
    let lines: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("#[test]\nfn failing_case() {{\n{lines}}}")
}
