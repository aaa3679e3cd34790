//! `queens`, the student's coach.

mod advice;
mod archive;
mod check;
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

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Your coach for the eight-queens course. With no command, it checks your code on every save.
#[derive(Parser)]
#[command(name = "queens", bin_name = "cargo queens", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the checks once
    Check(check::Args),
    /// Open a step's lesson in your browser
    Lesson(workspace::StepArg),
    /// Get a hint; ask again for a stronger one
    Hint(workspace::StepArg),
    /// Answer a step's questions
    Quiz(workspace::StepArg),
    /// Start a step afresh, keeping a backup
    Reset(reset::Args),
    /// Bring back an earlier version of a step
    Restore(restore::Args),
    /// Take your work from another copy of the course, or from an archive that `submit` wrote
    Import(import::Args),
    /// See the reference solution beside your code
    Solution(solution::Args),
    /// Watch a backtracking search, move by move
    Show(show::Args),
    /// Count the solutions for a board size
    Count(count::Args),
    /// Pack your work into the file to hand in, and see your score
    Submit,
}

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(command: Option<Command>) -> Result<ExitCode> {
    match command {
        None => watch::run()?,
        Some(Command::Check(args)) => return check::run(args),
        Some(Command::Lesson(args)) => lesson::run(args)?,
        Some(Command::Restore(args)) => restore::run(args)?,
        Some(Command::Import(args)) => import::run(args)?,
        Some(Command::Hint(args)) => hint::run(args)?,
        Some(Command::Quiz(args)) => quiz::run(args)?,
        Some(Command::Reset(args)) => reset::run(args)?,
        Some(Command::Solution(args)) => solution::run(args)?,
        Some(Command::Show(args)) => show::run(args)?,
        Some(Command::Count(args)) => count::run(args)?,
        Some(Command::Submit) => submit::run()?,
    }
    Ok(ExitCode::SUCCESS)
}
