//! The command line.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};
use queens_checks::text::escape_lines;

use crate::assignment::Assignment;
use crate::c_assignment::CAssignment;
use crate::grade::{self, Confinement, Request};
use crate::report::summary;
use crate::results::{Run, Status};
use crate::rubric::Rubric;
use crate::rust_assignment::RustAssignment;
use crate::{demo, export, gradebook, gradescope, handout};

/// The run finished, but the grader or the machine failed on some submissions.
const SOME_FAULTS: u8 = 3;

/// Grades a class's eight-queens submissions.
#[derive(Parser)]
#[command(name = "queens-grader", version, after_help = include_str!("help.txt"))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Grade a class, or one submission
    Grade(GradeArgs),
    /// Make a sample class and grade it
    Demo {
        /// Where the sample submissions, the grades, the report and the feedback go
        #[arg(long, value_name = "DIR", default_value = "demo")]
        out: PathBuf,
    },
    /// Print a commented rubric to start from
    Rubric(Which),
    /// Fill a column of your gradebook's export with the grades
    Gradebook(gradebook::Request),
    /// Write the student's workspace: stubs, checks, coach and book, and no solutions
    Handout {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Take the points and the bonus steps from this rubric, and nothing else
        #[arg(long, value_name = "FILE")]
        rubric: Option<PathBuf>,
    },
    /// Lay the class's sources out for the similarity tools JPlag and Dolos
    Export {
        /// What `grade` takes
        #[arg(value_name = "INPUT", required = true)]
        inputs: Vec<PathBuf>,
        /// A new or empty folder
        #[arg(long, value_name = "DIR", default_value = "sources")]
        out: PathBuf,
    },
    /// Print a script that completes these commands in your shell
    Completions { shell: clap_complete::Shell },
    /// Write an autograder to upload to Gradescope
    Gradescope {
        #[arg(value_name = "FILE.zip")]
        zip: PathBuf,
        /// Points, limits, the late penalty and exceptions (see `queens-grader rubric`)
        #[arg(long, value_name = "FILE")]
        rubric: Option<PathBuf>,
    },
    /// What that autograder runs, given Gradescope's folder
    #[command(hide = true)]
    Autograde { root: PathBuf },
}

#[derive(Args)]
struct Which {
    /// `rust` for this course, or `c` for two C programs
    #[arg(long, default_value = "rust", ignore_case = true, value_parser = assignments())]
    assignment: &'static dyn Assignment,
}

fn assignments() -> impl TypedValueParser<Value = &'static dyn Assignment> {
    let named = |name: String| match name.to_lowercase().as_str() {
        "c" => &CAssignment as &dyn Assignment,
        _ => &RustAssignment,
    };
    PossibleValuesParser::new(["rust", "c"]).map(named)
}

#[derive(Args)]
struct GradeArgs {
    /// A course platform's download, a folder with an entry for each student, or one submission
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Where the grades, the report and the feedback go
    #[arg(long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
    /// Points, limits, lateness and exceptions (see `queens-grader rubric`)
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    #[command(flatten)]
    which: Which,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run student code with all your own rights. Only for code that you trust
    #[arg(long)]
    no_sandbox: bool,
}

pub fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        eprintln!("error: {}", escape_lines(format!("{error:#}").lines()));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Grade(args) => {
            let GradeArgs { inputs, out, rubric, which: Which { assignment }, jobs, no_sandbox } =
                args;
            let confinement = if no_sandbox { Confinement::None } else { Confinement::Sandbox };
            let rubric = Rubric::load(assignment, rubric.as_deref())?;
            return Ok(finish(&grade::run(&Request {
                inputs,
                out,
                assignment,
                rubric,
                jobs,
                confinement,
            })?));
        }
        Command::Demo { out } => return Ok(finish(&demo::run(&out)?)),
        Command::Gradebook(request) => print(&gradebook::run(&request)?),
        Command::Rubric(which) => print(&Rubric::template(which.assignment)),
        Command::Handout { folder, rubric } => {
            handout::write(&folder, Rubric::load(&RustAssignment, rubric.as_deref())?.scheme())?;
            print(&format!(
                "Wrote the handout to {}. Students begin with its README.md.\n",
                folder.display()
            ));
        }
        Command::Export { inputs, out } => print(&export::run(&inputs, &out)?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "queens-grader", &mut script);
            print(&String::from_utf8(script)?);
        }
        Command::Gradescope { zip, rubric } => {
            print(&gradescope::write_zip(&zip, rubric.as_deref())?)
        }
        Command::Autograde { root } => print(&gradescope::autograde(&root)?),
    }
    Ok(ExitCode::SUCCESS)
}

fn finish(run: &Run) -> ExitCode {
    print(&summary::text(run));
    let has_faults = run.results.students.iter().any(|row| matches!(row.status, Status::Fault(_)));
    if has_faults { SOME_FAULTS.into() } else { ExitCode::SUCCESS }
}

/// Unlike `print!`, this does not panic when the reader is `head`.
fn print(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}
