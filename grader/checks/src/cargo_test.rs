//! What each step's `tests/checks.rs` runs.

use std::path::Path;
use std::process::ExitCode;
use std::{env, io};

use queens_runner::{BuildContext, Rustc, Toolchain};

use crate::course::Course;
use crate::report;
use crate::steps;

const TEST_NAME: &str = "checks";
/// The code of an ordinary failed test, after which cargo adds the least noise.
const FAILED: u8 = 101;

/// Runs the graded checks of the step in `step_folder`, keeping its builds in `temporary_folder`.
pub fn cargo_test(step_folder: &str, temporary_folder: &str) -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let has = |flag| arguments.iter().any(|argument| argument == flag);
    if has("--list") && !has("--ignored") {
        println!("{TEST_NAME}: test");
    }
    // `cargo test some_example` asks for that example alone.
    let filter = arguments.first().filter(|argument| !argument.starts_with('-'));
    if has("--list") || has("--ignored") || filter.is_some_and(|name| !TEST_NAME.contains(name)) {
        return ExitCode::SUCCESS;
    }
    match check(Path::new(step_folder), Path::new(temporary_folder)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(FAILED),
        Err(error) => {
            eprintln!("The checks could not run, which is no fault of your code: {error}");
            ExitCode::from(FAILED)
        }
    }
}

fn check(step_folder: &Path, temporary_folder: &Path) -> io::Result<bool> {
    let name = step_folder.file_name().unwrap_or_default().to_string_lossy();
    let step =
        steps::find(&name).ok_or_else(|| io::Error::other(format!("no step is called {name}")))?;
    let course = Course::open(step_folder.parent().unwrap_or(step_folder))?;
    let context = BuildContext::unconfined(&temporary_folder.join("queens"));
    let standing = course.check(&Rustc::new(context, Toolchain::find()?), &[step])?.remove(0);
    println!("\n{}", report::standing(&standing, &course.scheme).to_text(report::WIDTH));
    Ok(course.scheme.passes(&standing.judgement))
}
