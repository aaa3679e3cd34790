//! The line that seems to be wrong. It takes a second or so to find, so it follows the verdict.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use queens_checks::build::Build;
use queens_checks::course::{PRACTICE_SEED, StepStatus};
use queens_checks::report::{Page, Tone};
use queens_checks::verdict::Verdict;
use queens_repair::search;
use queens_runner::Budget;

use crate::console;
use crate::workspace::Workspace;

/// It never gives the edit. A compile error has its line already.
pub fn find(workspace: &Workspace, status: &StepStatus, cancel: &Arc<AtomicBool>) -> Option<Page> {
    let StepStatus { step, judgement, waits_on: None, .. } = status else { return None };
    let mut judgement = Some(judgement.clone())
        .filter(|it| !workspace.passes(status) && matches!(it.verdict, Verdict::Failed(_)))?;
    let locate = |build: &Build, budget: &Budget| {
        search::locate(build, (step, &[]), &step.exam(PRACTICE_SEED), budget, &mut judgement)
    };
    workspace.with_build(step, cancel, locate).ok()?.ok()?;
    let text = match (judgement.repairs.last(), &judgement.verdict) {
        (Some(repair), _) => {
            let result = if repair.after.is_perfect() && repair.edits.len() == 1 {
                "mend this step"
            } else {
                "help"
            };
            format!(
                "Hint: a small change at or next to {} would {result}.",
                repair.edits[0].location
            )
        }
        (_, Verdict::Failed(failure)) => {
            let (location, what) = failure.bad_move.as_ref()?;
            format!("Hint: the first move that breaks a rule is at {location}: {what}")
        }
        _ => return None,
    };
    Some(console::paragraph(Tone::Diagnosis, &text))
}

/// Prints it below what is there, if there is one.
pub fn print(workspace: &Workspace, status: &StepStatus) -> std::io::Result<()> {
    find(workspace, status, &Arc::default()).as_ref().map_or(Ok(()), console::print_below)
}
