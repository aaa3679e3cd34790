//! What `cargo test` runs for each step.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use queens_runner::{BuildContext, Rustc, Toolchain};

use crate::course::Course;
use crate::{report, steps};

/// Runs the graded checks of the step in `step_folder`, keeping its builds in `temporary_folder`.
pub fn run(step_folder: &str, temporary_folder: &str) -> ExitCode {
    let (text, passes) =
        check(step_folder.as_ref(), temporary_folder.as_ref()).unwrap_or_else(|error| {
            (format!("The checks could not run, which is no fault of your code: {error}\n"), false)
        });
    // Past the harness, which would hide it if the step passes.
    let _ = writeln!(io::stdout(), "\n{text}");
    if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn check(step_folder: &Path, temporary_folder: &Path) -> io::Result<(String, bool)> {
    let name = step_folder.file_name().unwrap_or_default().to_string_lossy();
    let step =
        steps::find(&name).ok_or_else(|| io::Error::other(format!("no step is called {name}")))?;
    let course = Course::open(step_folder.parent().unwrap_or(step_folder))?;
    let context = BuildContext::unconfined(&temporary_folder.join("queens"));
    let status =
        course.check(&Rustc::new(context, Toolchain::of_this_build()?), &[step])?.remove(0);
    let text = report::status(&status, &course.scheme).to_text(report::WIDTH);
    Ok((text, course.scheme.passes(&status.judgement)))
}
