//! Names a mistake in sudoku. Most show in the wrong answer itself.

use std::io;

use super::case::{Sudoku, Task};
use super::puzzles;
use crate::judge::{Examiner, Finding};

pub(super) fn diagnose(failed: &Sudoku, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let outcome = examiner.alone(failed)?;
    let is_empty = failed.given.open_cells().len() == failed.given.cells.len();
    Ok(match outcome.symptom() {
        Some(unit @ ("row" | "column" | "box")) => {
            Some(Finding::new("repeats-a-digit", failed).detailed(unit))
        }
        Some(
            id @ ("leaves-digits" | "changes-given" | "unfinished" | "strange-digit"
            | "stops-at-first" | "none-is-unique"),
        ) => Some(Finding::new(id, failed)),
        Some("none found") => why_none(failed, examiner)?,
        _ if outcome.is_slow() && is_empty && failed.task == Task::IsUnique => {
            Some(Finding::new("counts-them-all", failed))
        }
        _ => None,
    })
}

fn why_none(failed: &Sudoku, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let last_cells = Task::Solve.on(puzzles::one_short(failed.given.size));
    let Some(outcomes) = examiner.survey(&last_cells)? else { return Ok(None) };
    Ok(match Vec::from_iter((0..outcomes.len()).filter(|&at| !outcomes[at].is_right()))[..] {
        [] => Some(Finding::new("gives-up", failed)),
        [at] => {
            Some(Finding::new("misses-a-digit", &last_cells[at]).detailed((at + 1).to_string()))
        }
        _ => None,
    })
}
