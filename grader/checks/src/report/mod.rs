//! Judgements in words: the same in `cargo test`, in the coach and in the grader's feedback.

pub mod graded;
mod page;
mod verdict;

use std::path::MAIN_SEPARATOR_STR;

pub use self::page::{Block, Page, Tone};
pub use self::verdict::{test_function, test_name, verdict, warnings};
use crate::course::StepStatus;
use crate::points::Points;
use crate::scheme::{Deliverable, Scheme};
use crate::step::{Purpose, Step};
use crate::steps;
use crate::verdict::{CheckResult, Judgement, Verdict};

/// The width that feedback is wrapped to where no terminal says otherwise.
pub const WIDTH: usize = 80;

/// All that a student at work is told about a step.
pub fn status(status: &StepStatus, scheme: &Scheme) -> Page {
    let StepStatus { step, judgement, waits_on, can_be_restored, .. } = status;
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
        page.append(checklist(step, judgement, scheme));
    }
    page.gap();
    page.append(verdict(step, &judgement.verdict));
    page.gap();
    page.append(warnings(judgement));
    page.gap();
    page.append(next_moves(step, &judgement.verdict, scheme));
    if *can_be_restored {
        page.gap();
        page.say(Tone::Diagnosis, "You have worked on this step before, and that work is kept. To get it back, run `cargo queens restore`.");
    }
    page
}

/// The step's state in one line.
pub fn headline(step: &dyn Deliverable, judgement: &Judgement, scheme: &Scheme) -> String {
    let passed = judgement.checks.iter().filter(|check| check.passed).count();
    let mut tally = format!("{passed} of {} checks", judgement.checks.len());
    let (earned, points) = (scheme.earned(step, judgement), scheme.worth(step).points);
    if points != Points::default() {
        tally += &format!(", {earned} of {points} points");
    }
    let state = match judgement.verdict {
        _ if scheme.passes(judgement) => format!("passes: {tally}"),
        Verdict::Missing => "is missing".into(),
        Verdict::Unwritten { .. } if passed == 0 && earned == Points::default() => {
            "is not written yet".into()
        }
        Verdict::Unwritten { .. } => format!("is not finished: {tally}"),
        Verdict::Refused(_) if earned > Points::default() => {
            format!("does not compile: {earned} of {points} points")
        }
        Verdict::Refused(_) => "does not compile".into(),
        Verdict::Entangled { with } => format!("cannot be judged apart from step {with}: {tally}"),
        Verdict::Blocked { by } => format!("cannot be compiled until step {by} can"),
        _ => format!("does not pass: {tally}"),
    };
    format!("{} {state}.", step.heading())
}

/// Each check's tone, its mark in a word, and its title with its points.
pub fn checks(
    step: &dyn Deliverable,
    judgement: &Judgement,
    scheme: &Scheme,
) -> Vec<(Tone, &'static str, String)> {
    let line = |check: &CheckResult| {
        let worth = scheme.share(step, &judgement.checks, |other| std::ptr::eq(other, check));
        let mut notes = Vec::from_iter(scheme.is_bonus(check).then(|| "bonus".to_owned()));
        notes.extend(
            (worth != Points::default())
                .then(|| format!("{} of {worth}", worth.times(check.part_earned()))),
        );
        let title = if notes.is_empty() {
            check.title.clone()
        } else {
            format!("{} ({})", check.title, notes.join(", "))
        };
        match check.passed {
            true => (Tone::Good, "ok", title),
            false if scheme.is_optional(check) => (Tone::Prose, "--", title),
            false => (Tone::Bad, "FAIL", title),
        }
    };
    judgement.checks.iter().map(line).collect()
}

pub fn checklist(step: &dyn Deliverable, judgement: &Judgement, scheme: &Scheme) -> Page {
    let mut page = Page::default();
    for (tone, mark, title) in checks(step, judgement, scheme) {
        page.labelled(tone, &format!("  {mark:<6}"), &title);
    }
    page
}

/// The file to edit, and the commands that help.
pub fn next_moves(step: &Step, verdict: &Verdict, scheme: &Scheme) -> Page {
    let mut page = Page::default();
    page.fact("Edit:", &step.main_file());
    page.fact("Lesson:", &format!("cargo queens lesson {}, or {}", step.number, step.lesson()));
    let warm_up = steps::with_purpose(Purpose::WarmUp);
    if step.purpose == Purpose::OneSolution
        && scheme.has(warm_up)
        && matches!(verdict, Verdict::Unwritten { .. })
    {
        let number = warm_up.number;
        page.fact(
            "Warm-up:",
            &format!("New to recursion? Do step {number} first: cargo queens lesson {number}"),
        );
    }
    if let Verdict::Failed(_) = verdict {
        page.fact("Examples:", &format!("cargo test -p {} --test examples", step.name));
    }
    match verdict {
        // Cargo refuses a workspace with a step's source missing, so it cannot start the coach.
        Verdict::Missing => {
            let coach = ["target", "coach", "queens"].join(MAIN_SEPARATOR_STR);
            page.fact("Restore:", &format!("{coach} reset {}", step.number));
        }
        Verdict::Failed(_) | Verdict::Refused(_) => {
            page.fact("Stuck?", &format!("cargo queens hint {}", step.number));
        }
        _ => {}
    }
    page
}
