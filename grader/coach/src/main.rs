//! `queens`, the student's coach.

mod advice;
mod archive;
mod check;
mod cli;
mod console;
mod count;
mod hint;
mod import;
mod lesson;
mod line_hint;
mod markdown;
mod progress;
mod quiz;
mod replace;
mod reset;
mod restore;
mod show;
mod solution;
mod submit;
mod terminal;
mod watch;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
