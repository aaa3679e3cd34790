//! The command line.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};
use queens_checks::text::{escape_controls, escape_lines};

use crate::assignment::Assignment;
use crate::class::{self, Addition, Class, Request};
use crate::grade::{self, Confinement};
use crate::report::summary;
use crate::results::{Results, Run, Status};
use crate::rubric::Rubric;
use crate::rust_assignment::RustAssignment;
use crate::{demo, export, fill, gradescope, handout, marks};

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
    /// Add one submission or attempt to the class, and grade it
    Add {
        #[command(flatten)]
        addition: Addition,
        #[command(flatten)]
        how: RunArgs,
    },
    /// Print a blank marking sheet as CSV, to be saved in the class folder's marks/
    Marks {
        /// The class folder
        #[arg(long, alias = "grades", value_name = "DIR", default_value = "grades")]
        out: PathBuf,
    },
    /// Make a sample class and grade it
    Demo {
        /// Where the sample submissions, the grades, the report and the feedback go
        #[arg(long, value_name = "DIR", default_value = "demo")]
        out: PathBuf,
    },
    /// Print a commented rubric to start from
    Rubric {
        /// `rust` for this course, or `c` for two C programs
        #[arg(long, default_value = "rust", ignore_case = true, value_parser = assignments())]
        assignment: &'static dyn Assignment,
    },
    /// Fill a column of your gradebook's export with the grades
    Gradebook(fill::Request),
    /// Write the student's workspace: stubs, checks, coach and book, and no solutions
    Handout {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Take the title, dates, steps, points and your own lessons from this rubric
        #[arg(long, value_name = "FILE")]
        rubric: Option<PathBuf>,
    },
    /// Lay the class's sources out for the similarity tools JPlag and Dolos
    Export {
        /// What `grade` takes [default: the class in --grades]
        #[arg(value_name = "INPUT")]
        inputs: Vec<PathBuf>,
        /// The class folder
        #[arg(long, value_name = "DIR", default_value = "grades", conflicts_with = "inputs")]
        grades: PathBuf,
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
        /// `rust` for this course, or `c` for two C programs
        #[arg(long, default_value = "rust", ignore_case = true, value_parser = assignments())]
        assignment: &'static dyn Assignment,
    },
    /// What that autograder runs, given Gradescope's folder
    #[command(hide = true)]
    Autograde { root: PathBuf },
}

fn assignments() -> impl TypedValueParser<Value = &'static dyn Assignment> {
    PossibleValuesParser::new(["rust", "c"]).map(|name| class::assignment_called(&name))
}

#[derive(Args)]
struct GradeArgs {
    /// A course platform's download, a folder with an entry for each student, or one submission
    /// [default: those of the last run]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Points, limits, lateness and exceptions (see `queens-grader rubric`) [default: that of the last run]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// `rust` for this course, or `c` for two C programs [default: that of the last run, or rust]
    #[arg(long, ignore_case = true, value_parser = assignments())]
    assignment: Option<&'static dyn Assignment>,
    /// Go on even if students of the last run are dropped, or lose their score
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    how: RunArgs,
}

#[derive(Args)]
struct RunArgs {
    /// The class folder, where the grades, the report and the feedback go
    #[arg(long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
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
        Command::Grade(GradeArgs { inputs, rubric, assignment, replace, how }) => {
            return grade(
                Request { inputs, rubric, assignment, replace, ..Request::default() },
                how,
            );
        }
        Command::Add { addition, how } => {
            return grade(Request { addition: Some(addition), ..Request::default() }, how);
        }
        Command::Marks { out } => {
            let results = Results::read(&out)?;
            let items = class::remembered_rubric(&out)?.map(|rubric| rubric.manual());
            print(&marks::blank_sheet(&results, items.as_ref().unwrap_or(&results.manual).keys())?);
        }
        Command::Demo { out } => return Ok(finish(&demo::run(&out)?)),
        Command::Gradebook(request) => print(&fill::run(&request)?),
        Command::Rubric { assignment } => print(&Rubric::template(assignment)),
        Command::Handout { folder, rubric } => {
            let beside = rubric.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
            let rubric = Rubric::load(&RustAssignment, rubric.as_deref())?;
            for path in handout::write(&folder, &rubric, beside)? {
                print(&format!("Yours: {}\n", escape_controls(&path)));
            }
            print(&format!(
                "Wrote the handout to {}. Students begin with its README.md.\n",
                folder.display()
            ));
        }
        Command::Export { inputs, grades, out } => print(&export::run(&inputs, grades, &out)?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "queens-grader", &mut script);
            print(&String::from_utf8(script)?);
        }
        Command::Gradescope { zip, rubric, assignment } => {
            print(&gradescope::write_zip(&zip, assignment, rubric.as_deref())?)
        }
        Command::Autograde { root } => print(&gradescope::autograde(&root)?),
    }
    Ok(ExitCode::SUCCESS)
}

fn grade(request: Request, RunArgs { out, jobs, no_sandbox }: RunArgs) -> Result<ExitCode> {
    let confinement = if no_sandbox { Confinement::None } else { Confinement::Sandbox };
    Ok(finish(&grade::run(Class::open(Request { folder: out, ..request })?, confinement, jobs)?))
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
