//! `queens check`: the checks, once.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::Result;
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;

use crate::workspace::Workspace;
use crate::{advice, console, line_hint, progress};

pub fn run(step: Option<&'static Step>) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let passes =
        step.map_or_else(|| required_steps(&workspace), |step| one_step(&workspace, step))?;
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn required_steps(workspace: &Workspace) -> Result<bool> {
    let statuses =
        workspace.check(&Vec::from_iter(queens_checks::steps::required(workspace.scheme())))?;
    let failing = statuses.iter().find(|status| !workspace.passes(status));
    let mut page = progress::table(&statuses, workspace.scheme());
    page.gap();
    match failing {
        Some(status) => page.append(progress::feedback(workspace, status)),
        None => page.say(Tone::Good, progress::ALL_DONE),
    }
    console::print(&page)?;
    failing.map_or(Ok(()), |status| line_hint::print(workspace, status))?;
    Ok(failing.is_none())
}

fn one_step(workspace: &Workspace, step: &'static Step) -> Result<bool> {
    let cancel = Arc::new(AtomicBool::new(false));
    thread::scope(|scope| {
        let clippy = scope.spawn(|| advice::from_clippy(workspace, step, &cancel));
        let status = workspace.check(&[step])?.remove(0);
        console::print(&progress::feedback(workspace, &status))?;
        if !workspace.passes(&status) {
            cancel.store(true, Ordering::Relaxed);
            return Ok(line_hint::print(workspace, &status).map(|()| false)?);
        }
        let notes =
            [advice::on_work(workspace, &status, &cancel), clippy.join().unwrap_or_default()];
        notes.iter().filter(|note| **note != Page::default()).try_for_each(console::print_below)?;
        Ok(true)
    })
}
