//! The C assignment goes through the same rubric, cache and reports.

use std::fs;

use assert_cmd::Command;
use predicates::str::contains;
use pretty_assertions::assert_eq;

use super::{ALL, ONE, all, one};
use crate::archives::Files;
use crate::class::Class;

#[test]
fn a_tar_is_graded_by_the_rubric_and_reaches_the_gradebook() {
    let class = Class::new();
    let files = Files::one(ONE, one(&[])).with(ALL, all(&[])).with("README.txt", "By rows.");
    class.hand_in("41", "PA0.tar", files.tar());
    class.hand_in("42", ONE, one(&["DISTANCE"]));
    let printed = class.program().args(["rubric", "--assignment", "c"]).output().unwrap();
    class.write("rubric.toml", printed.stdout);
    class.grade_c(&["--rubric", "rubric.toml"]).success();
    assert_eq!(
        class.read("grades/grades.csv"),
        "student,name,total,max,step1,step2,late,status\n\
         41,41,120,100,100,20,no,graded\n42,42,0,100,0,0,no,graded\n"
    );
    assert!(class.feedback("41").contains("By rows."));
    assert!(class.read("grades/index.html").contains("Places attacked queens"));
    assert!(class.read("grades/students/42/feedback.html").contains("is_safe"));
    assert!(class.read("grades/junit.xml").contains("8queens-all-solns"));

    let rubric = "steps.one-soln.points = 7\nsteps.2 = { points = 3, bonus = false }\n\
                  students.42 = { override = 5, reason = \"Explained it\" }";
    class.write("rubric.toml", rubric);
    class.grade_c(&["--rubric", "rubric.toml"]).success().stdout(contains("2 of them unchanged"));
    assert_eq!(f64::from(class.results().max), 10.0);

    let header =
        "Student,ID,SIS User ID,SIS Login ID,Section,PA0 (7)\n    Points Possible,,,,,10\n";
    class.write(
        "export.csv",
        format!("{header}\"One, Sample\",41,,a,A,\n\"Two, Sample\",42,,b,A,\n"),
    );
    let mut gradebook = class.program();
    gradebook.args(["gradebook", "export.csv", "--column", "PA0", "--out", "filled.csv"]);
    Command::from_std(gradebook).assert().success();
    assert!(class.read("filled.csv").ends_with("41,,a,A,10\n\"Two, Sample\",42,,b,A,5\n"));

    class.write("rubric.toml", "[steps.step1-board]");
    class.grade_c(&["--rubric", "rubric.toml"]).code(1).stderr(contains("one of 8queens-one-soln"));
}

#[test]
fn c_without_the_flag_gets_a_status_that_names_it() {
    let class = Class::new();
    class.hand_in("a", ONE, one(&[]));
    class.grade(&[]).success().stdout(contains("graded with --assignment c"));
    assert_eq!(class.total("a"), None);
}

#[cfg(unix)]
#[test]
fn it_needs_a_working_cc_and_no_rust() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let class = Class::new();
    class.hand_in("a", ONE, one(&[]));
    let (folder, cc) = (class.path("tools"), class.path("tools/cc"));
    fs::create_dir(&folder).unwrap();
    let grade = || {
        let mut command = class.grade_command(&["--assignment", "c"]);
        command.env("PATH", &folder).env_remove("CARGO");
        Command::from_std(command).assert()
    };
    grade().code(1).stderr(contains("Install gcc or clang"));

    fs::write(&cc, "#!/bin/sh\nexit 1\n").unwrap();
    fs::set_permissions(&cc, fs::Permissions::from_mode(0o755)).unwrap();
    grade().code(1).stderr(contains("cc, cannot build programs here"));
    assert!(!class.path("grades/grades.csv").exists());

    fs::remove_file(&cc).unwrap();
    for tool in ["cc", "as", "ld"] {
        symlink(format!("/usr/bin/{tool}"), folder.join(tool)).unwrap();
    }
    grade().success();
    assert_eq!(class.total("a"), Some(100.0));
}

#[test]
fn any_file_name_compiles_and_rust_cannot_be_added() {
    let class = Class::new();
    let files = Files::one("queens: final.c", "#include \"Why?.h\"\n".to_owned() + &one(&[]));
    class.hand_in("a", "PA0.tar", files.with("why?.h", "").tar());
    class.grade_c(&[]).success();
    class.write("mail/step1-board/src/lib.rs", "");
    let mut add = Command::from_std(class.program());
    add.args(["add", "mail", "--student", "a"]).assert().code(1).stderr(contains("no C program"));
    assert_eq!(class.total("a"), Some(100.0));
}
