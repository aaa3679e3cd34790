//! `queens solution`: the reference beside the student's code.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use queens_checks::course::Course;
use queens_checks::report::Tone;
use queens_checks::step::{Sources, Step};

use crate::console;
use crate::terminal::{Line, style};
use crate::workspace::Workspace;

/// In less room than this, two columns would break most lines of code.
const TWO_COLUMNS: usize = 120;
const DIVIDER: &str = " | ";

pub fn run(named: Option<&'static Step>, yes: bool) -> Result<()> {
    let workspace = Workspace::find()?;
    let solutions = workspace.root.join("solutions");
    ensure!(
        solutions.is_dir(),
        "this copy of the course comes without solutions.\nIf you are stuck, try `cargo queens hint`"
    );
    let step = workspace.step(named)?;
    let reference = Course::open(&solutions)?.sources(step)?;
    ensure!(!reference.is_empty(), "there is no solution in solutions/{}", step.name);

    let is_earned = yes || named.is_some() && workspace.passes(&workspace.status(Some(step))?);
    if !is_earned {
        let text = format!(
            "{} does not pass yet. You will learn more from `cargo queens hint {}`.",
            step.heading(),
            step.number
        );
        console::print(&console::paragraph(Tone::Prose, &text))?;
        if !console::confirm("Show the solution anyway?")? {
            return Ok(());
        }
    }
    Ok(console::print_lines(&compare(
        &workspace.course.sources(step)?,
        &reference,
        console::width(),
    ))?)
}

/// File by file: in two columns if there is room, and else one after the other.
fn compare(own: &Sources, reference: &Sources, width: usize) -> Vec<Line> {
    let paths: BTreeSet<&String> = own.keys().chain(reference.keys()).collect();
    let mut lines = Vec::new();
    for path in paths {
        let left = listing("Your code", path, own);
        let right = listing("The reference", path, reference);
        if width < TWO_COLUMNS {
            lines.extend(left.into_iter().chain(right));
            continue;
        }
        let column = (width - DIVIDER.len()) / 2;
        let [left, right] = [left, right].map(|listing| -> Vec<Line> {
            listing.into_iter().flat_map(|line| line.folded(column)).collect()
        });
        for row in 0..left.len().max(right.len()) {
            let cell = |side: &[Line]| side.get(row).cloned().unwrap_or_default();
            lines.push(cell(&left).padded(column).then(DIVIDER, style::DIM).join(cell(&right)));
        }
    }
    lines
}

/// A heading, the file's lines and an empty one. Nothing, if this side has no such file.
fn listing(whose: &str, path: &str, sources: &Sources) -> Vec<Line> {
    let Some(text) = sources.get(path) else { return Vec::new() };
    let mut lines = vec![Line::new(format!("{whose}: src/{path}"), style::ACCENT), Line::default()];
    let code = text.lines();
    lines.extend(code.map(|line| Line::new(line, style::PLAIN)));
    lines.push(Line::default());
    lines
}
