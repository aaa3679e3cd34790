use std::io::Read;

use predicates::str::contains;

use super::*;

const WORKSHEET: &str = "Identifier,Full name,Grade\nParticipant 73,Sample Zoë,\n";

fn moodle_term() -> Term {
    let student = Student {
        moodle_folder: Some("Sample Zoë_73_assignsubmission_file".into()),
        ..Student::new(Platform::Moodle, "73", "Sample Zoë")
    };
    let term = Term::graded([(student, Some(85.0))]);
    Files::one("grades/students/73/feedback.html", "Well done").write(&term.0);
    term
}

#[test]
fn the_feedback_zip_reuses_moodles_folders() {
    let term = moodle_term();
    term.try_fill(WORKSHEET, &["--feedback-zip", "f.zip"]).unwrap();
    let mut zip =
        zip::ZipArchive::new(fs::File::open(term.0.path().join("f.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 1);
    let mut feedback = String::new();
    let mut entry = zip.by_name("Sample Zoë_73_assignsubmission_file/feedback.html").unwrap();
    entry.read_to_string(&mut feedback).unwrap();
    assert_eq!(feedback, "Well done");
}

#[test]
fn a_feedback_zip_needs_a_platform_that_takes_one() {
    let term = Term::of(Platform::Plain, &[("73", "73", Some(1.0))]);
    term.assert_refused(
        "Username,PA0\n73,\n",
        &["--feedback-zip", "f.zip"],
        "only Canvas, Moodle and",
    );
    assert!(!term.0.path().join("f.zip").exists());
}

#[test]
fn no_file_is_overwritten() {
    let term = moodle_term();
    for option in ["--out", "--feedback-zip"] {
        term.assert_refused(WORKSHEET, &[option, "export.csv"], "never overwritten");
        assert_eq!(fs::read_to_string(term.0.path().join("export.csv")).unwrap(), WORKSHEET);
    }
    term.command(WORKSHEET).assert().success();
    term.command(WORKSHEET).assert().code(1).stderr(contains("export-graded.csv exists"));
}

#[test]
fn what_is_no_export_is_refused_with_its_cause() {
    let term = moodle_term();
    term.assert_refused("PK\x03\x04", &[], "save it as CSV");
    term.assert_refused("", &[], "no header row");
    term.assert_refused("Identifier,Grade\n", &[], "no students");
    term.assert_refused("Identifier,Grade\n\nParticipant 73,8,5\n", &[], "line 3 has more cells");
    term.assert_refused(WORKSHEET, &["--grades", "elsewhere"], "results.json");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let filled = moodle_term()
        .fill("Identifier,Full name,Grade\nParticipant 73,Sample Zoë,\nParticipant 74,\x1b[2J,\n");
    filled.assert_says("(74)");
    assert!(!filled.account.contains('\x1b'));
}
