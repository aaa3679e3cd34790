//! The autograder zip, run in a scratch copy of Gradescope's layout. The program that is already
//! built stands in for the one that `setup.sh` builds.

#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;
use pretty_assertions::assert_eq;
use queens_runner::Toolchain;
use serde_json::{Value, json};

use crate::class::{Class, edited, has_sandbox, reference};
use crate::sandbox::hosts::{NO_LANDLOCK, NO_LISTENER, lacking};

const DUE: &str = "2030-01-31T23:59:00.000000-08:00";

/// The class's folder stands for `/autograder`.
struct Autograder(Class);

fn write_zip(class: &Class, rubric: &str) -> Assert {
    write_zip_for("rust", class, rubric)
}

fn write_zip_for(assignment: &str, class: &Class, rubric: &str) -> Assert {
    class.write("rubric.toml", rubric);
    class
        .program()
        .args(["gradescope", "queens.zip", "--rubric", "rubric.toml", "--assignment", assignment])
        .assert()
}

fn sysroot() -> PathBuf {
    Toolchain::find().unwrap().rustc().ancestors().nth(2).unwrap().into()
}

impl Autograder {
    fn new(rubric: &str) -> Option<Autograder> {
        Autograder::of("rust", rubric)
    }

    fn of(assignment: &str, rubric: &str) -> Option<Autograder> {
        let root = has_sandbox().then(Class::new)?;
        write_zip_for(assignment, &root, rubric).success();
        let mut zip = zip::ZipArchive::new(File::open(root.path("queens.zip")).unwrap()).unwrap();
        zip.extract(root.path("source")).unwrap();
        symlink(env!("CARGO_BIN_EXE_queens-grader"), root.path("source/queens-grader")).unwrap();
        fs::rename(root.path("source/run_autograder"), root.path("run_autograder")).unwrap();
        fs::create_dir(root.path("rust")).unwrap();
        symlink(sysroot(), root.path("rust/toolchain")).unwrap();
        let autograder = Autograder(root);
        autograder.describe(DUE, json!([]));
        Some(autograder)
    }

    fn describe(&self, created_at: &str, users: Value) {
        let assignment = json!({ "due_date": DUE, "late_due_date": null, "total_points": "100.0" });
        let all = json!({ "created_at": created_at, "assignment": assignment, "users": users });
        self.0.write("submission_metadata.json", all.to_string());
    }

    fn submit(&self, last: u8, own: &[(u8, String)]) {
        self.0.submit("work", last, own);
        fs::rename(self.0.path("class"), self.0.path("submission")).unwrap();
    }

    /// The results, and what the staff's log says.
    fn run(&self) -> (Value, String) {
        let output = Command::new("bash").arg(self.0.path("run_autograder")).output().unwrap();
        let results = serde_json::from_str(&self.0.read("results/results.json")).unwrap();
        (results, String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
    }
}

#[test]
fn the_zip_holds_a_whole_workspace_and_replaces_no_file() {
    let Some(Autograder(root)) = Autograder::new("") else { return };
    let mut zip = zip::ZipArchive::new(File::open(root.path("queens.zip")).unwrap()).unwrap();
    for script in ["setup.sh", "run_autograder"] {
        assert_eq!(zip.by_name(script).unwrap().unix_mode().unwrap() & 0o777, 0o755);
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--offline", "--edges=normal", "--package=queens-grader"]);
    cargo.current_dir(root.path("source/workspace")).assert().success();
    write_zip(&root, "").failure().stderr(contains("queens.zip exists"));
}

#[test]
fn a_rubric_that_would_fail_on_gradescope_is_refused_at_once() {
    let class = Class::new();
    let extension = "[students.41]\nextension = \"2030-02-03\"\nreason = \"Sample\"";
    write_zip(&class, extension).failure().stderr(contains("time_zone"));
    assert!(!class.path("queens.zip").exists());
}

#[test]
fn each_step_is_a_test_with_its_feedback() {
    let Some(autograder) = Autograder::new("[steps.4]\nbonus = true") else { return };
    autograder.submit(4, &[(2, edited(2, "return false;", "return <b>;"))]);
    let (results, log) = autograder.run();

    assert_eq!(results["score"], 60.0, "{log}");
    assert_eq!([&results["output_format"], &results["test_output_format"]], ["text"; 2]);
    let tests = results["tests"].as_array().unwrap();
    let summary =
        |test: &Value| format!("{} {} {}", test["score"], test["max_score"], test["status"]);
    assert_eq!(
        tests[..4].iter().map(summary).collect::<Vec<_>>(),
        [
            r#"10.0 10.0 "passed""#,
            r#"0.0 25.0 "failed""#,
            r#"30.0 30.0 "passed""#,
            r#"20.0 0.0 "passed""#
        ]
    );
    assert!(tests[1]["output"].as_str().unwrap().contains("return <b>;"));
    assert_eq!(results["leaderboard"], json!([]));
}

#[test]
fn a_racers_speed_goes_on_the_leaderboard() {
    let Some(autograder) = Autograder::new("") else { return };
    autograder.0.write("submission/step9-race/src/lib.rs", reference(9));
    let (results, log) = autograder.run();
    let speed = results["leaderboard"][0]["value"].as_f64().expect(&log);
    assert!(results["output"].as_str().unwrap().contains(&format!("{speed:.2} times as fast")));
}

#[test]
fn lateness_follows_gradescope_and_the_rubrics_exceptions() {
    let rubric = "[late]\npercent_per_day = 10\ndue = 2020-01-01T00:00:00Z\n\
                  [students.41]\nextension = true\nreason = \"Sample\"";
    let Some(autograder) = Autograder::new(rubric) else { return };
    fs::create_dir(autograder.0.path("submission")).unwrap();
    let plain =
        json!({ "name": "Sample Student 07", "email": "sample07@example.edu", "sid": null });
    let extended =
        json!({ "sid": "42", "assignment": { "due_date": "2030-02-02T23:59:00-08:00" } });
    let two_days_on = "2030-02-02T10:00:00.123456-08:00";
    for (created_at, users) in [
        ("2030-02-01T07:59:30Z", json!([plain])),
        (two_days_on, json!([plain, extended])),
        (two_days_on, json!([{ "sid": 41 }])),
    ] {
        autograder.describe(created_at, users.clone());
        assert_eq!(autograder.run().0["extra_data"]["late"], false, "{created_at} {users}");
    }
    autograder.describe(two_days_on, json!([plain]));
    autograder.submit(1, &[]);
    assert_eq!(autograder.run().0["score"], 8.0);
}

#[test]
fn results_are_valid_when_there_is_no_grade() {
    let Some(autograder) = Autograder::new("") else { return };
    let expect = |status: &str| {
        let (results, _) = autograder.run();
        assert_eq!(results["score"].as_f64(), Some(0.0));
        assert!(results["output"].as_str().unwrap().contains("This is not a zero"));
        assert!(results["extra_data"]["status"].as_str().unwrap().starts_with(status));
    };
    autograder.0.write("submission/scan.pdf", "%PDF-1.7");
    expect("unreadable");
    autograder.0.write("submission_metadata.json", "{");
    expect("grader fault");
}

#[test]
fn student_code_reaches_neither_source_nor_results_in_either_sandbox() {
    let Some(autograder) = Autograder::new("") else { return };
    let root = &autograder.0;
    let (rubric, results) = (root.path("source/rubric.toml"), root.path("results/results.json"));
    let prober = format!(
        r#"unsafe extern "C" {{ safe fn getuid() -> u32; }}
        pub fn is_safe(_: &step1_board::Board, _: usize, _: usize) -> bool {{
            use std::fs::*;
            let reached = [read({rubric:?}).is_ok(), read({results:?}).is_ok(),
                write({results:?}, []).is_ok(), read_dir("..").is_ok(), write("own", []).is_ok()];
            panic!("{{:?}} as {{}}", reached.map(u8::from), getuid())
        }}"#
    );
    autograder.submit(3, &[(2, prober)]);
    let expect = |(results, log): (Value, String), as_us: bool| {
        assert_eq!(results["score"], 40.0, "{log}");
        let words: Vec<_> =
            results["tests"][1]["output"].as_str().unwrap().split_whitespace().collect();
        let (said, us) = (words.join(" "), rustix::process::getuid().as_raw());
        assert!(said.contains("[0, 0, 0, 0, 1] as "), "{said}");
        assert_eq!(said.contains(&format!("1] as {us}")), as_us, "{said}");
    };
    expect(autograder.run(), true);

    if !rustix::process::geteuid().is_root() {
        return queens_xtask::skip::skip("a jail needs root");
    }
    expect(lacking(&[NO_LANDLOCK, NO_LISTENER], || autograder.run()), false);
}

#[test]
fn the_results_are_exactly_these() {
    let Some(autograder) = Autograder::new("") else { return };
    autograder.submit(3, &[(2, edited(2, "same_col || ", ""))]);
    insta::assert_snapshot!("results", format!("{:#}", autograder.run().0));
}

#[test]
fn an_instructors_own_checks_give_the_score_that_grade_does() {
    let Some(autograder) = Autograder::new(crate::own_course::CHECKS) else { return };
    autograder.submit(4, &[crate::own_course::wrong_on_nine()]);
    let (results, log) = autograder.run();
    assert_eq!(results["score"], 81.0, "{log}");
    assert!(
        results["tests"][3]["output"].as_str().unwrap().contains("FAIL  a corner of size nine")
    );
}

#[test]
fn the_assignment_in_c_is_graded() {
    let Some(autograder) = Autograder::of("c", "[steps.1]\npoints = 60") else { return };
    autograder.0.write("submission/8queens-one-soln.c", include_str!("c_assignment/queens.c"));
    let (results, log) = autograder.run();
    assert_eq!(
        (&results["score"], &results["tests"][1]["status"]),
        (&json!(60.0), &json!("failed")),
        "{log}"
    );
}
