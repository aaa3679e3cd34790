//! Nothing is lost, nothing stale is reused, and people's text stays text.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use pretty_assertions::assert_eq;

use crate::class::{Class, edited, reference};

#[test]
fn a_second_run_grades_only_what_changed() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    class.submit("twin", 1, &[]);
    class.grade(&["--jobs", "1"]).success().stdout(contains("Graded 2 of 2.\n"));
    fs::remove_dir_all(class.path("class/twin")).unwrap();
    class.submit("b", 2, &[]);
    class.grade(&["--replace"]).success().stdout(contains("1 of them unchanged"));
    let first = class.read("grades/results.json");
    class.grade(&["--jobs", "16"]).success().stdout(contains("2 of them unchanged"));
    assert_eq!(class.read("grades/results.json"), first);

    class.submit("b", 2, &[(2, edited(2, "same_row || ", ""))]);
    class.grade(&[]).success().stdout(contains("1 of them unchanged"));
    assert!(class.total("b") < Some(35.0));

    class.write("points.toml", "[steps.step1-board]\npoints = 40");
    class.grade(&["--rubric", "points.toml"]).success().stdout(contains("2 of them unchanged"));
    assert_eq!(class.total("a"), Some(40.0));
    for rubric in ["seed = 5", "[limits]\ntime_factor = 2"] {
        class.write("other.toml", rubric);
        class.grade(&["--rubric", "other.toml"]).success().stdout(contains("unchanged").not());
    }
}

#[test]
fn files_that_the_grader_did_not_write_are_kept() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    class.write("grades/notes.txt", "mine");
    class.write("grades/grades.csv", "last term's");
    class.grade(&[]).code(1).stderr(contains("grades.csv was not written by the grader"));
    assert_eq!(class.read("grades/grades.csv"), "last term's");

    fs::remove_file(class.path("grades/grades.csv")).unwrap();
    class.grade(&[]).success();
    let table = class.read("grades/grades.csv");
    class.write("grades/grades.csv", "corrected");
    class.write("grades/students/a/feedback.txt", "Well done");
    class.grade(&[]).success().stdout(contains("grades.yours-1.csv"));
    assert_eq!(class.read("grades/grades.yours-1.csv"), "corrected");
    assert_eq!(class.read("grades/students/a/feedback.yours-1.txt"), "Well done");
    assert_eq!(class.read("grades/grades.csv"), table);
    assert_eq!(class.read("grades/notes.txt"), "mine");
}

#[test]
fn results_that_were_brought_along_are_not_trusted() {
    let (first, second) = (Class::new(), Class::new());
    for class in [&first, &second] {
        class.submit("a", 1, &[(1, "not Rust".into())]);
    }
    first.grade(&[]).success();
    for entry in fs::read_dir(first.path("grades/.queens/cache")).unwrap().flatten() {
        let forged = fs::read_to_string(entry.path())
            .unwrap()
            .replace("\"passed\":false", "\"passed\":true");
        second.write(&format!("grades/.queens/cache/{}", entry.file_name().display()), forged);
    }
    second.grade(&[]).success();
    assert_eq!(second.total("a"), Some(0.0));
}

#[test]
#[cfg(unix)] // Windows has no such file names.
fn names_and_output_stay_text() {
    let class = Class::new();
    let noisy = edited(1, "self.size\n", "{ println!(\"\\x1b[2J\\u{202e}\"); 0 }\n");
    class.submit("=1+1", 1, &[(1, noisy)]);
    class.submit("x\x1b[31m;@SUM(A1)", 1, &[(1, reference(1))]);
    let run = class.grade(&[]).success().stdout(contains("\x1b").not());
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("x\\u{1b}[31m"));
    let table = class.read("grades/grades.csv");
    assert!(
        table.contains("\n'=1+1,'=1+1,") && table.contains(";'@SUM") && !table.contains('\x1b'),
        "{table}"
    );
    let feedback = class.feedback(&class.row("=1+1").student.id.folder());
    assert!(feedback.contains("\\u{1b}[2J\\u{202e}"), "{feedback}");
}

#[test]
fn the_table_has_the_promised_columns_and_no_score_for_what_was_not_read() {
    let class = Class::new();
    class.submit("a", 2, &[]);
    class.write("class/b.zip", b"PK\x03\x04 cut short");
    class.grade(&[]).success();
    let table = class.read("grades/grades.csv");
    let lines: Vec<&str> = table.lines().collect();
    assert_eq!(
        lines[0],
        "student,name,total,max,step1,step2,step3,step4,step5,step6,step7,step8,step9,late,status,step0,step10"
    );
    assert_eq!(lines[1], "a,a,35,100,10,25,0,0,0,0,0,0,0,no,graded,0,0");
    assert!(
        lines[2].starts_with("b,b,,100,,,,,,,,,,no,") && lines[2].contains("unreadable"),
        "{table}"
    );
    assert!(class.feedback("b").replace('\n', " ").contains("This is not a zero"));
}

#[test]
#[cfg(unix)]
fn a_broken_machine_is_nobodys_zero() {
    use std::os::unix::fs::PermissionsExt;
    let class = Class::new();
    class.submit("a", 1, &[]);
    class.write("bin/cc", "#!/bin/sh\necho the linker is broken >&2\nexit 1\n");
    fs::set_permissions(class.path("bin/cc"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", class.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = assert_cmd::Command::from_std(class.program());
    command.args(["grade", "class", "--no-sandbox"]).env("PATH", path).assert().code(3);
    assert_eq!(class.total("a"), None);
    assert!(class.row("a").status_line().contains("the linker is broken"));
    class.grade(&[]).success();
    assert_eq!(class.total("a"), Some(10.0));
}

#[test]
fn without_a_toolchain_it_says_what_is_missing() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    let mut command = assert_cmd::Command::from_std(class.grade_command(&[]));
    command.env("PATH", "").env_remove("CARGO").assert().code(1).stderr(contains("Install Rust"));
}
