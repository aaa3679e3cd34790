//! What the checks really say of a step's code.

use std::fs;
use std::path::Path;

use queens_checks::course::Course;
use queens_checks::report;
use queens_checks::step::Step;
use queens_runner::{BuildContext, Rustc, Toolchain};

use super::{files_under, read, root};

/// The report on `step`, when the earlier steps are solved and its own code is the `stub`, is
/// `solved`, or is the solution with the edit of that name.
///
/// An edit is a file in `edits/` with two lines: `-` and the text to find, then `+` and the text to
/// put there. It is kept out of the lesson because it quotes the solution.
pub fn on(step: &'static Step, code: &str) -> String {
    let exercises = tempfile::tempdir().unwrap();
    let solutions = root().join("solutions");
    for step in step.earlier().chain([step]) {
        for file in files_under(&solutions.join(step.name).join("src")) {
            let copy = exercises.path().join(file.strip_prefix(&solutions).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
    }
    let file = exercises.path().join(step.name).join("src/lib.rs");
    match code {
        "solved" => {}
        "stub" => fs::write(&file, step.stub()).unwrap(),
        edit => fs::write(&file, edited(&read(&file), edit)).unwrap(),
    }

    let course = Course::open(exercises.path()).unwrap();
    let toolchain = Toolchain::find().unwrap();
    let builds = Path::new(env!("CARGO_TARGET_TMPDIR")).join("queens");
    let standing = course.check(&Rustc::new(BuildContext::unconfined(&builds), toolchain), &[step]);
    let standing = standing.unwrap().remove(0);
    let text = report::standing(&standing, &course.scheme).to_text(report::WIDTH);
    assert_eq!(course.scheme.passes(&standing.judgement), code == "solved", "{code}:\n{text}");
    text
}

fn edited(solution: &str, name: &str) -> String {
    let edit = read(&root().join(file!()).with_file_name(format!("edits/{name}.diff")));
    let parts = edit.strip_prefix('-').and_then(|edit| edit.trim_end().split_once("\n+"));
    let (old, new) = parts.unwrap_or_else(|| panic!("{name} needs a `-` line and a `+` line"));
    assert_eq!(solution.matches(old).count(), 1, "{name} must match the solution once");
    solution.replace(old, new)
}
