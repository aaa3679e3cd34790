//! What the checks really say of a step's code.

use queens_checks::course::Course;
use queens_checks::report;
use queens_checks::step::Step;
use queens_runner::{BuildContext, Rustc, Toolchain, write_files};

use crate::workspace::{read, root, solution};

/// The report on `step`, when the earlier steps are solved and its own code is the `stub`, is
/// `solved`, or is the solution with the edit of that name.
///
/// An edit is a file in `edits/` with two lines: `-` and the text to find, then `+` and the text to
/// put there. It is kept out of the lesson because it quotes the solution.
pub fn on(step: &'static Step, code: &str) -> String {
    let own = match code {
        "solved" => solution(step),
        "stub" => step.text.stub.into(),
        edit => edited(&solution(step), edit),
    };
    let folder = tempfile::tempdir().unwrap();
    let earlier = step.earlier().map(|step| (step.main_file(), solution(step)));
    write_files(folder.path(), earlier.chain([(step.main_file(), own)])).unwrap();

    let course = Course::open(&folder.path().join("exercises")).unwrap();
    let toolchain = Toolchain::find().unwrap();
    let builds = root().join("target/tmp/queens");
    let status = course.check(&Rustc::new(BuildContext::unconfined(&builds), toolchain), &[step]);
    let status = status.unwrap().remove(0);
    let text = report::status(&status, &course.scheme).to_text(report::WIDTH);
    assert_eq!(course.scheme.passes(&status.judgement), code == "solved", "{code}:\n{text}");
    text
}

fn edited(solution: &str, name: &str) -> String {
    let edit = read(&root().join(file!()).with_file_name(format!("edits/{name}.diff")));
    let parts = edit.strip_prefix('-').and_then(|edit| edit.trim_end().split_once("\n+"));
    let (old, new) = parts.unwrap_or_else(|| panic!("{name} needs a `-` line and a `+` line"));
    assert_eq!(solution.matches(old).count(), 1, "{name} must match the solution once");
    solution.replace(old, new)
}
