//! `queens hint`: a hint for the diagnosed mistake, then the step's own, each stronger than the last.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use queens_checks::course::StepStatus;
use queens_checks::mistake;
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;
use queens_checks::verdict::Verdict;
use queens_checks::versions::STATE_FOLDER;

use crate::workspace::Workspace;
use crate::{console, line_hint, markdown};

pub fn run(step: Option<&'static Step>) -> Result<()> {
    let workspace = Workspace::find()?;
    let status = workspace.status(step)?;
    console::print(&next(&workspace, &status))?;
    Ok(line_hint::print(&workspace, &status)?)
}

/// The hint that is due, which then counts as given.
pub fn next(workspace: &Workspace, status: &StepStatus) -> Page {
    let step = status.step;
    let mut page = Page::default();
    if workspace.passes(status) {
        page.say(Tone::Good, &format!("{} passes, so it needs no hint.", step.heading()));
        return page;
    }
    let unnamed = matches!(status.judgement.verdict, Verdict::Refused(_))
        .then(|| mistake::general("compile-error"));
    let mut mistake = status.judgement.mistake().or(unnamed.as_ref());
    if let Some((earlier, _)) = status.waits_on {
        // What looks like this step's mistake may well be the earlier one's.
        mistake = None;
        let text = format!(
            "Step {0} does not pass yet, and this step builds on it. Start with `cargo queens hint {0}`.",
            earlier.number
        );
        page.say(Tone::Bad, &text);
        page.gap();
    }

    let mut given = Given::load(workspace, step);
    match mistake.filter(|mistake| mistake.id != given.mistake) {
        Some(mistake) => {
            given.mistake = mistake.id.clone();
            page.say(Tone::Diagnosis, &mistake.message);
            page.gap();
            page.append(markdown::page(&mistake.hint));
            page.gap();
            page.say(Tone::Prose, "Ask again for a hint about the whole step.");
        }
        None => page.append(climb(step, &mut given)),
    }
    if let Err(error) = given.save(workspace, step) {
        let text =
            format!("This hint will come again: {STATE_FOLDER} cannot be written ({error}).");
        page.say(Tone::Bad, &text);
    }
    page
}

/// Lets the step's hints begin again.
pub fn forget(workspace: &Workspace, step: &Step) {
    // There is no file if no hint was given.
    let _ = fs::remove_file(Given::path(workspace, step));
}

/// The next rung, or all of them once the top is reached.
fn climb(step: &Step, given: &mut Given) -> Page {
    let rungs: Vec<&str> = step.text.hints.split(queens_checks::step::BETWEEN_HINTS).collect();
    let due = if given.rungs < rungs.len() { given.rungs..given.rungs + 1 } else { 0..rungs.len() };
    given.rungs = due.end;
    let mut page = Page::default();
    for rung in due {
        let heading = format!("Hint {} of {} for step {}", rung + 1, rungs.len(), step.number);
        page.say(Tone::Diagnosis, &heading);
        page.append(markdown::page(rungs[rung]));
        page.gap();
    }
    if given.rungs < rungs.len() {
        page.say(Tone::Prose, "Ask again for a stronger one.");
    } else {
        page.say(Tone::Prose, &format!("That is the last hint. The lesson is {}.", step.lesson()));
    }
    page
}

/// The hints that a step has had. Its file holds the count, a space and the mistake's id.
struct Given {
    rungs: usize,
    mistake: String,
}

impl Given {
    fn path(workspace: &Workspace, step: &Step) -> PathBuf {
        workspace.root.join(STATE_FOLDER).join(format!("{}.hints", step.name))
    }

    /// A file that is missing or damaged means that no hint was given.
    fn load(workspace: &Workspace, step: &Step) -> Given {
        let text = fs::read_to_string(Given::path(workspace, step)).unwrap_or_default();
        let mut words = text.split_whitespace();
        let rungs = words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
        Given { rungs, mistake: words.next().unwrap_or_default().into() }
    }

    fn save(&self, workspace: &Workspace, step: &Step) -> std::io::Result<()> {
        fs::create_dir_all(workspace.root.join(STATE_FOLDER))?;
        fs::write(Given::path(workspace, step), format!("{} {}\n", self.rungs, self.mistake))
    }
}
