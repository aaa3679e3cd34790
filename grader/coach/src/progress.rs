//! The course at a glance: each step's state and points, and the score.

use std::fs;

use queens_checks::course::Standing;
use queens_checks::report::{self, Page, Tone};
use queens_checks::scheme::{Points, Scheme};
use queens_checks::step::Step;
use queens_checks::verdict::Verdict;

use crate::desk::Desk;
use crate::markdown;

pub const ALL_DONE: &str =
    "Every required step passes. To hand in your work, run `cargo queens submit`.";

/// A step's state in a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Passes,
    ToDo,
    /// It fails, and so does this step that it uses.
    Waits(u8),
    Fails,
}

impl Mark {
    pub fn of(standing: &Standing, scheme: &Scheme) -> Mark {
        match (&standing.judgement.verdict, &standing.waits_on) {
            _ if scheme.passes(&standing.judgement) => Mark::Passes,
            (Verdict::Missing | Verdict::Unwritten { todo: None }, _) => Mark::ToDo,
            (_, Some((earlier, _))) => Mark::Waits(earlier.number),
            (Verdict::Unwritten { .. }, None) => Mark::ToDo,
            _ => Mark::Fails,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Mark::Passes => "ok",
            Mark::ToDo => "to do",
            Mark::Waits(_) => "waits",
            Mark::Fails => "FAIL",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Mark::Passes => Tone::Good,
            Mark::Fails => Tone::Bad,
            Mark::ToDo | Mark::Waits(_) => Tone::Prose,
        }
    }
}

/// A step's row in a table of steps. It has no standing while it is being checked.
pub fn row(step: &Step, standing: Option<&Standing>, scheme: &Scheme) -> Page {
    let mark = standing.map(|standing| Mark::of(standing, scheme));
    let worth = scheme.worth(step);
    let mut notes = Vec::new();
    if let Some(standing) = standing.filter(|_| worth.points != Points::default()) {
        notes.push(format!(
            "{} of {} points",
            scheme.earned(step, &standing.judgement),
            worth.points
        ));
    }
    let extra = if worth.points == Points::default() { "for fun" } else { "bonus" };
    notes.extend(worth.bonus.then(|| extra.into()));
    if let Some(Mark::Waits(earlier)) = mark {
        notes.push(format!("needs step {earlier}"));
    }
    let colon = if notes.is_empty() { "" } else { ": " };
    let mut page = Page::default();
    page.labelled(
        mark.map_or(Tone::Prose, Mark::tone),
        &format!("  {:<7}", mark.map_or("...", Mark::word)),
        &format!("{}{colon}{}", step.heading(), notes.join(", ")),
    );
    page
}

/// A row for each step, and the score.
pub fn table(standings: &[Standing], scheme: &Scheme) -> Page {
    let mut page = Page::default();
    standings.iter().for_each(|standing| page.append(row(standing.step, Some(standing), scheme)));
    page.gap();
    let text = format!("Score so far: {} of {} points.", score(standings, scheme), scheme.max());
    page.say(Tone::Prose, &text);
    page
}

pub fn score<'a>(standings: impl IntoIterator<Item = &'a Standing>, scheme: &Scheme) -> Points {
    standings.into_iter().map(|standing| scheme.earned(standing.step, &standing.judgement)).sum()
}

/// What `cargo test` says of the step, and the lesson's debrief once it passes.
pub fn feedback(desk: &Desk, standing: &Standing) -> Page {
    let mut page = report::standing(standing, desk.scheme());
    if let Some(debrief) = desk.passes(standing).then(|| debrief(desk, standing.step)).flatten() {
        page.gap();
        page.append(debrief);
    }
    page
}

/// A pass is still a pass if the lesson is gone.
fn debrief(desk: &Desk, step: &Step) -> Option<Page> {
    let lesson = fs::read_to_string(desk.root.join(step.lesson())).ok()?;
    let from_heading = &lesson[lesson.find("\n## Debrief")? + 1..];
    from_heading.split("\n## ").next().map(markdown::page)
}
