//! The course at a glance: each step's state and points, and the score.

use std::fs;

use queens_checks::course::StepStatus;
use queens_checks::points::Points;
use queens_checks::report::{self, Page, Tone};
use queens_checks::scheme::Scheme;
use queens_checks::step::Step;
use queens_checks::verdict::Verdict;

use crate::markdown;
use crate::workspace::Workspace;

pub const ALL_DONE: &str =
    "Every required step passes. To hand in your work, run `cargo queens submit`.";

/// A step's state in a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Badge {
    Passes,
    ToDo,
    /// It fails, and so does this step that it uses.
    Waits(u8),
    Fails,
}

impl Badge {
    pub fn of(status: &StepStatus, scheme: &Scheme) -> Badge {
        match (&status.judgement.verdict, &status.waits_on) {
            _ if scheme.passes(&status.judgement) => Badge::Passes,
            (Verdict::Missing | Verdict::Unwritten { todo: None }, _) => Badge::ToDo,
            (_, Some((earlier, _))) => Badge::Waits(earlier.number),
            (Verdict::Unwritten { .. }, None) => Badge::ToDo,
            _ => Badge::Fails,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Badge::Passes => "ok",
            Badge::ToDo => "to do",
            Badge::Waits(_) => "waits",
            Badge::Fails => "FAIL",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Badge::Passes => Tone::Good,
            Badge::Fails => Tone::Bad,
            Badge::ToDo | Badge::Waits(_) => Tone::Prose,
        }
    }
}

/// A step's row in a table of steps. It has no status while it is being checked.
pub fn row(step: &Step, status: Option<&StepStatus>, scheme: &Scheme) -> Page {
    let badge = status.map(|status| Badge::of(status, scheme));
    let worth = scheme.worth(step);
    let mut notes = Vec::new();
    if let Some(status) = status.filter(|_| worth.points != Points::default()) {
        notes.push(format!(
            "{} of {} points",
            scheme.earned(step, &status.judgement),
            worth.points
        ));
    }
    let extra = if worth.points == Points::default() { "for fun" } else { "bonus" };
    notes.extend(worth.bonus.then(|| extra.into()));
    if let Some(Badge::Waits(earlier)) = badge {
        notes.push(format!("needs step {earlier}"));
    }
    let colon = if notes.is_empty() { "" } else { ": " };
    let mut page = Page::default();
    page.labelled(
        badge.map_or(Tone::Prose, Badge::tone),
        &format!("  {:<7}", badge.map_or("...", Badge::word)),
        &format!("{}{colon}{}", step.heading(), notes.join(", ")),
    );
    page
}

/// A row for each step, and the score.
pub fn table(statuses: &[StepStatus], scheme: &Scheme) -> Page {
    let mut page = Page::default();
    statuses.iter().for_each(|status| page.append(row(status.step, Some(status), scheme)));
    page.gap();
    let mut text = format!("Score so far: {} of {} points.", score(statuses, scheme), scheme.max());
    let waits =
        statuses.iter().filter(|status| matches!(Badge::of(status, scheme), Badge::Waits(_)));
    let waiting: Points =
        waits.map(|it| scheme.worth(it.step).points - scheme.earned(it.step, &it.judgement)).sum();
    if waiting != Points::default() {
        text += &format!(" Up to {waiting} more only wait on an earlier step.");
    }
    if statuses.iter().any(|status| Badge::of(status, scheme) == Badge::Fails) {
        text += " The grader may give more than this, since it also credits a near miss.";
    }
    page.say(Tone::Prose, &text);
    page
}

pub fn score<'a>(statuses: impl IntoIterator<Item = &'a StepStatus>, scheme: &Scheme) -> Points {
    statuses.into_iter().map(|status| scheme.earned(status.step, &status.judgement)).sum()
}

/// What `cargo test` says of the step, and the lesson's debrief once it passes.
pub fn feedback(workspace: &Workspace, status: &StepStatus) -> Page {
    let mut page = report::status(status, workspace.scheme());
    if let Some(debrief) =
        workspace.passes(status).then(|| debrief(workspace, status.step)).flatten()
    {
        page.gap();
        page.append(debrief);
    }
    page
}

/// A pass is still a pass if the lesson is gone.
fn debrief(workspace: &Workspace, step: &Step) -> Option<Page> {
    let lesson = fs::read_to_string(workspace.root.join(step.lesson())).ok()?;
    let from_heading = &lesson[lesson.find("\n## Debrief")? + 1..];
    from_heading.split("\n## ").next().map(markdown::page)
}
