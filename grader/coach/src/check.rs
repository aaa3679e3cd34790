//! `queens check`: the checks, once.

use std::process::ExitCode;

use anyhow::Result;
use queens_checks::report::Tone;
use queens_checks::step::Step;

use crate::workspace::{Workspace, parse_step};
use crate::{console, line_hint, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A number or a name, such as 2 or is-safe; all the required steps if you leave it out
    #[arg(value_parser = parse_step)]
    step: Option<&'static Step>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let steps = args.step.map_or_else(
        || queens_checks::steps::required(workspace.scheme()).collect(),
        |step| vec![step],
    );
    let statuses = workspace.check(&steps)?;
    let failing = statuses.iter().find(|status| !workspace.passes(status));
    if args.step.is_some() {
        console::print(&progress::feedback(&workspace, &statuses[0]))?;
    } else {
        let mut page = progress::table(&statuses, workspace.scheme());
        page.gap();
        match failing {
            Some(status) => page.append(progress::feedback(&workspace, status)),
            None => page.say(Tone::Good, progress::ALL_DONE),
        }
        console::print(&page)?;
    }
    failing.map_or(Ok(()), |status| line_hint::print(&workspace, status))?;
    Ok(if failing.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
