//! `queens check`: the checks, once.

use std::process::ExitCode;

use anyhow::Result;
use queens_checks::report::Tone;
use queens_checks::step::Step;

use crate::desk::{Desk, parse_step};
use crate::{console, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A number or a name, such as 2 or is-safe; all the required steps if you leave it out
    #[arg(value_parser = parse_step)]
    step: Option<&'static Step>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let desk = Desk::find()?;
    let steps = args.step.map_or_else(|| desk.scheme().required().collect(), |step| vec![step]);
    let standings = desk.check(&steps)?;
    let failing = standings.iter().find(|standing| !desk.passes(standing));
    if args.step.is_some() {
        console::print(&progress::feedback(&desk, &standings[0]))?;
    } else {
        let mut page = progress::table(&standings, desk.scheme());
        page.gap();
        match failing {
            Some(standing) => page.append(progress::feedback(&desk, standing)),
            None => page.say(Tone::Good, progress::ALL_DONE),
        }
        console::print(&page)?;
    }
    Ok(if failing.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
