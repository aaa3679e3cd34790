use pretty_assertions::assert_eq;
use queens_grader::student::Platform;

use super::*;

fn plain_class() -> Files {
    work("a").under("ann").with("bo.tar.gz", work("b").tar_gz()).with("cy.pdf", "%PDF-")
}

#[test]
fn a_class_reads_the_same_however_it_is_wrapped() {
    let rows = [
        "ann: a",
        "bo: b",
        "cy: no sources found: no stepN-name/src folder or C file, only cy.pdf (a PDF)",
    ];
    let wrapped = || plain_class().under("term/pa0");
    assert_eq!(Class::in_folder(plain_class()).rows(), rows);
    assert_eq!(Class::in_zip(wrapped()).rows(), rows);
    assert_eq!(Class::in_folder(Files::one("all.tgz", wrapped().tar_gz())).rows(), rows);
    assert_eq!(Class::list(&plain_class(), &["cy.pdf", "ann", "bo.tar.gz", "ann"]).rows(), rows);
}

#[test]
fn one_submission_is_one_student() {
    let repository = work("a").under("exercises").and(work("sample").under("grader/samples"));
    let cases = [
        (Files::one("PA0.tar", work("a").tar_gz()), "PA0.tar", "PA0: a"),
        (Files::one("ann.zip", work("a").under("homework").zip()), "ann.zip", "ann: a"),
        (work("a").with("PA0.tar", work("old").tar()).under("ann"), "ann", "ann: a"),
        (repository.with("PA0.tar", work("old").tar()).under("ann"), "ann", "ann: a"),
        (Files::one("ann/PA0.tar", work("a").tar()).with("ann/report.pdf", ""), "ann", "ann: a"),
        (work("a").with("run_1_2_out.txt", "").under("ann"), "ann", "ann: a"),
        (work("a").under("class/ann"), "class", "ann: a"),
        (Files::one("class/ann.tar", work("a").tar()), "class", "ann: a"),
        (work("a").under("solutions"), "solutions", "solutions: a"),
        (work("a"), "step1-board", "step1-board: a"),
    ];
    for (files, input, row) in cases {
        assert_eq!(Class::list(&files, &[input]).rows(), [row]);
    }
}

#[test]
fn archives_of_one_name_are_called_after_their_folders() {
    let files = Files::one("ann/PA0.tar", work("a").tar()).with("bo/PA0.tar", work("b").tar());
    assert_eq!(Class::list(&files, &["ann/PA0.tar", "bo/PA0.tar"]).rows(), ["ann: a", "bo: b"]);
}

#[test]
fn a_class_with_one_readable_submission_drops_nobody() {
    let class = Class::in_folder(Files::one("ann.tar", work("a").tar()).with("bo.pdf", "%PDF-"));
    assert_eq!(class.ids(), ["ann", "bo"]);
}

#[test]
fn results_and_paperwork_are_nobodys_submission() {
    let files = plain_class()
        .and(work("scratch").under("out/grades/students/x"))
        .and(work("stray"))
        .with("earlier/grades.csv", "")
        .with("earlier/students/x/feedback.txt", "")
        .with("roster.csv", "")
        .with(".DS_Store", "");
    let class = Class::in_folder(files);
    assert_eq!(class.ids(), ["ann", "bo", "cy"]);
    assert_eq!(
        class.roster.ignored,
        ["earlier", "out", "roster.csv", "step1-board", "step2-is-safe"]
    );
}

#[test]
fn twins_stay_apart_and_keep_their_ids_when_the_class_grows() {
    let twins =
        || (work("1").under("Ann").and(work("2").under("ann"))).with("ann.tar", work("3").tar());
    let rows = Class::in_zip(twins()).rows();
    assert_eq!(rows.len(), 3);
    let grown =
        Class::in_zip(twins().and(work("4").under("ANN")).and(work("5").under("Al"))).rows();
    assert!(rows.iter().all(|row| grown.contains(row)), "{rows:?} {grown:?}");
}

#[test]
fn an_entry_cannot_climb_into_a_classmates_folder() {
    let files = work("a").under("ann").and(work("b").under("bo")).and(work("c").under("cy/../ann"));
    assert_eq!(Class::in_zip(files).rows(), ["ann: a", "bo: b", "cy: c"]);
}

#[test]
fn clones_are_named_by_login() {
    let clone = |name| work(name).under("exercises").with(".git/HEAD", "").under(name);
    let class =
        Class::in_folder(clone("cs-pa0-ann").and(clone("cs-pa0-bo-b")).with("scores.csv", ""));
    let student = &class.roster.students()[1];
    assert_eq!((student.id.as_ref(), student.platform), ("cs-pa0-bo-b", Platform::Git));
    assert_eq!(student.aliases, ["bo-b"]);
}

#[test]
fn a_missing_or_empty_input_is_an_error() {
    let folder = TempDir::new().unwrap();
    let error = |input| {
        format!("{:#}", intake::list("".as_ref(), &[input], "grades".as_ref()).err().unwrap())
    };
    assert!(error(folder.path().join("typo.zip")).contains("typo.zip"));
    assert!(error(folder.path().to_owned()).contains("it is empty"));
}
