//! `queens`, the student's coach.

mod count;
mod show;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Your coach for the eight-queens course.
#[derive(Parser)]
#[command(name = "queens", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Watch a backtracking search, move by move
    Show(show::Args),
    /// Count the solutions for a board size
    Count(count::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Show(args) => show::run(args),
        Command::Count(args) => count::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
