//! The student's own solver as a replay, or why there can be none.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};
use queens_checks::board::Position;
use queens_checks::build::Build;
use queens_checks::course::Course;
use queens_checks::step::{Purpose, Step};
use queens_checks::verdict::Verdict;
use queens_checks::{report, steps};
use queens_repair::replay::moves::Replay;
use queens_repair::replay::{self};

use crate::workspace::Workspace;

/// The largest board that a `Board` has to handle.
const MAX_SIZE: usize = 16;

/// With more open rows, every solution takes too long to find and to judge.
const MOST_OPEN_ROWS: usize = 10;

/// The steps whose search can be shown.
pub fn solvers() -> [&'static Step; 2] {
    [Purpose::OneSolution, Purpose::AllSolutions].map(steps::with_purpose)
}

/// The later of the solvers that the student has begun.
pub fn current_step(course: &Course) -> Result<&'static Step> {
    let [one, all] = solvers();
    Ok(if all.unstarted(&course.sources(all)?).is_none() { all } else { one })
}

/// Records the step's solver on this board. Setting `cancel` ends that early, with an error.
pub fn replay(
    workspace: &Workspace,
    step: &'static Step,
    given: &Position,
    cancel: &Arc<AtomicBool>,
) -> Result<Replay> {
    let (size, [one, all]) = (given.size(), solvers());
    ensure!(size <= MAX_SIZE, "your own solver can be shown on sizes up to {MAX_SIZE}");
    ensure!(
        step == one || size - given.queens().len() <= MOST_OPEN_ROWS,
        "step {} can be shown with up to {MOST_OPEN_ROWS} queens to place: choose a smaller board, or add --step {}",
        all.number,
        one.number
    );
    ensure!(
        step.unstarted(&workspace.course.sources(step)?).is_none(),
        "{} is not written yet. Begin in {}, or leave out --mine to watch the built-in search",
        step.heading(),
        step.main_file()
    );

    workspace.with_build(step, cancel, |build, _| match replay::of(build, (step, &[]), given)? {
        Some(replay) => Ok(replay),
        None => bail!(why_refused(build, step)?),
    })?
}

/// The compiler's words on the code as it was written, without the recorder's calls in them.
fn why_refused(plain: &Build, step: &'static Step) -> Result<String> {
    for part in step.chain() {
        if let Err(verdict @ Verdict::Refused(_)) = plain.runner(part, &[])? {
            let details = report::verdict(part, &verdict).to_text(report::WIDTH);
            return Ok(format!("{} does not compile.\n\n{}", part.heading(), details.trim_end()));
        }
    }
    Ok(format!(
        "your code compiles, but it is written in a way that the recorder cannot follow. \
         That is no mistake of yours: `cargo queens check {}` judges it as usual",
        step.number
    ))
}
