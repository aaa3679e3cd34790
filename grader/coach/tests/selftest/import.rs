//! `queens import`.

use predicates::str::contains;
use pretty_assertions::assert_eq;

use crate::support::student::{NO_COLUMNS, Student, assert_says, main_file, solution};

const EXAMPLES: &str = "exercises/step1-board/tests/examples.rs";

fn import(student: &Student, from: &std::path::Path) -> assert_cmd::assert::Assert {
    student.queens(&["import", from.to_str().unwrap(), "--yes"]).assert()
}

#[test]
fn work_comes_from_a_folder_or_an_archive_and_a_stub_replaces_nothing() {
    let old = Student::after_step(2);
    old.write("exercises/README.md", "Sample Student");
    old.write(EXAMPLES, old.read(EXAMPLES) + "#[test]\nfn mine() {}\n");
    old.write("exercises/step2-is-safe/src/notes.rs", b"// caf\xe9");
    old.hears(&["submit"]);
    for from in ["", "exercises", "PA0.tar"] {
        let new = Student::after_step(0);
        new.solve(3);
        new.save(NO_COLUMNS);
        new.queens(&["import", old.path(from).to_str().unwrap()])
            .assert()
            .failure()
            .stderr(contains("--yes"));
        import(&new, &old.path(from)).success().stdout(contains("in place of what you have here"));
        assert_eq!([1, 2, 3].map(|step| new.read(&main_file(step))), [1, 2, 3].map(solution));
        assert_eq!(
            std::fs::read(new.path("exercises/step2-is-safe/src/notes.rs")).unwrap(),
            b"// caf\xe9"
        );
        assert_eq!(new.read("exercises/README.md"), "Sample Student");
        assert_eq!(new.read(EXAMPLES).contains("fn mine"), from != "PA0.tar");
        assert!(!new.read(".queens/backups/step2-is-safe-1/src/lib.rs").contains(NO_COLUMNS.1));
        import(&new, &old.path(from)).success().stdout(contains("here already"));
    }
}

#[test]
fn what_is_not_the_students_work_is_refused_or_left_out() {
    let student = Student::after_step(0);
    student.write("notes.zip", "PK".repeat(600));
    for (path, cause) in [
        ("notes.zip", "unpack it"),
        ("docs", "no `exercises` folder"),
        ("", "nothing to import"),
        ("gone", "cannot import"),
    ] {
        import(&student, &student.path(path)).failure().stderr(contains(cause));
    }
    let mut tar = tar::Builder::new(Vec::new());
    for path in
        ["./step1-board/src/lib.rs", "step1-board/src/../../../escaped.rs", "step1-board/build.rs"]
    {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(4);
        header.set_cksum();
        tar.append(&header, &b"mine"[..]).unwrap();
    }
    student.write("odd.tar", tar.into_inner().unwrap());
    assert_says(&student.hears(&["import", "odd.tar", "--yes"]), "Step 1 (the board)");
    assert_eq!(student.read(&main_file(1)), "mine");
    assert!(
        !student.path("escaped.rs").exists()
            && !student.path("exercises/step1-board/build.rs").exists()
    );
}
