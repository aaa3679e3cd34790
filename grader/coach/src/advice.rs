//! What could be better in a step that passes. None of it costs points.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use queens_checks::board::Position;
use queens_checks::build::Build;
use queens_checks::course::StepStatus;
use queens_checks::report::{Page, Tone};
use queens_checks::search;
use queens_checks::step::{Purpose, Step};
use queens_checks::steps::solver_case;
use queens_repair::replay::scene::Scene;
use queens_repair::replay::{self};

use crate::workspace::Workspace;

/// Counting a search's tries takes a build of its own, which a plain search, at 20 ms, is spared.
const WORTH_COUNTING: Duration = Duration::from_millis(50);
/// A search that no count can follow is known by its time.
const SLOW: Duration = Duration::from_secs(5);
const SIZE: usize = 6;
/// How many times the plain search's tries are far more than are needed.
const FAR_MORE: u64 = 5;

/// Clippy's notes on the step as it is saved. They need no verdict, so they can be sought beside it.
pub fn from_clippy(workspace: &Workspace, step: &'static Step, cancel: &Arc<AtomicBool>) -> Page {
    let notes = if_begun(workspace, step, cancel, |build| build.clippy_notes(step).ok());
    let mut page = Page::default();
    if let Some(notes) = notes.filter(|notes| !notes.is_empty()) {
        page.say(
            Tone::Diagnosis,
            "Clippy, Rust's style checker, has some advice. It costs no points.",
        );
        page.quote(&notes.join("\n\n"));
    }
    page
}

pub fn on_work(workspace: &Workspace, status: &StepStatus, cancel: &Arc<AtomicBool>) -> Page {
    let (StepStatus { step, cpu, .. }, empty, mut page) =
        (status, Position::empty(SIZE), Page::default());
    if *cpu < WORTH_COUNTING || solver_case(step, &empty).is_none() {
        return page;
    }
    let mut scene = Scene::start(&empty);
    let replay =
        if_begun(workspace, step, cancel, |build| replay::of(build, (step, &[]), &empty).ok()?);
    replay.into_iter().flat_map(|replay| replay.moves).for_each(|next| scene.apply(next));
    let (tries, needed) =
        (scene.tries, search::tries(&empty, step.purpose == Purpose::OneSolution, u64::MAX));
    let measure = if tries >= FAR_MORE * needed {
        format!("On size {SIZE} it tries at least {tries} squares, where {needed} are enough.")
    } else if *cpu >= SLOW {
        format!("Its checks took {} seconds, where a fraction of one is enough.", cpu.as_secs())
    } else {
        return page;
    };
    let text = format!(
        "Your search is right, but does far more work than it needs. {measure} Does it take one row at a \
         time, and turn back at the first attack? This costs no points."
    );
    page.say(Tone::Diagnosis, &text);
    page
}

fn if_begun<T>(
    workspace: &Workspace,
    step: &'static Step,
    cancel: &Arc<AtomicBool>,
    work: impl FnOnce(&Build) -> Option<T>,
) -> Option<T> {
    let is_begun = |build: &Build| step.unstarted(build.work.sources(step, &[])).is_none();
    workspace.with_build(step, cancel, |build, _| is_begun(build).then(|| work(build))?).ok()?
}
