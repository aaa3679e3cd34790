//! Unusual programs get the same verdict from real cargo, from the checks at home and from the
//! grader.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use queens_checks::course::Course;
use queens_checks::steps::STEPS;
use queens_checks::verdict::{Judgement, Verdict};
use queens_runner::{BuildContext, Rustc, Toolchain};

use crate::class::{Class, reference};

const BODY: &str = "board.queens().iter()\
    .all(|&(r, c)| r != row && c != col && r.abs_diff(row) != c.abs_diff(col))";
const PLAIN_TEST: &str = "#[test] fn right() {
    for (queen, size) in [(0, 4), (5, 4), (27, 8), (63, 8)] {
        let mut board = step1_board::Board::new(size);
        let (r, c) = (queen / size, queen % size);
        board.place(r, c);
        for (row, col) in (0..size * size).map(|index| (index / size, index % size)) {
            let is_safe = r != row && c != col && r.abs_diff(row) != c.abs_diff(col);
            assert_eq!(step2_is_safe::is_safe(&board, row, col), is_safe);
        }
    }
}";
/// What cargo allows and we do not, with the rule that the message must name.
const ONLY_WE_REFUSE: [(&str, &str); 5] = [
    ("includes-an-expression", "other-files"),
    ("path-attribute", "other-files"),
    ("includes-its-manifest", "other-files"),
    ("includes-by-manifest-dir", "other-files"),
    ("generic-signature", "signature"),
];

type Program = BTreeMap<String, String>;

fn write_step(class: &Class, folder: &str, program: &Program) {
    let right =
        "pub fn is_safe(board: &step1_board::Board, row: usize, col: usize) -> bool { @BODY@ }";
    let _ = fs::remove_dir_all(class.path(format!("{folder}/step2-is-safe/src")));
    for (path, text) in program {
        let text = text.replace("@RIGHT@", right).replace("@BODY@", BODY);
        class.write(&format!("{folder}/step2-is-safe/src/{path}"), text);
    }
}

/// A workspace of steps 1 and 2 that has this one's settings, and nothing of the checks.
fn write_workspace(class: &Class) {
    let ours: toml::Table = queens_grader::embedded::text("Cargo.toml").parse().unwrap();
    let settings = ours["workspace"]["package"].as_table().unwrap();
    let top =
        "[workspace]\nresolver = \"3\"\nmembers = [\"exercises/*\"]\n[profile.dev]\ndebug = false";
    class.write("home/Cargo.toml", format!("{top}\n[workspace.package]\n{settings}"));
    for step in &STEPS[..2] {
        let (_, manifest) = step
            .starter(&queens_checks::scheme::Scheme::new(queens_checks::steps::STEPS))
            .into_iter()
            .find(|(path, _)| *path == "Cargo.toml")
            .unwrap();
        let mut manifest: toml::Table = manifest.parse().unwrap();
        manifest.retain(|key, _| !["test", "dev-dependencies"].contains(&key));
        class.write(&format!("home/exercises/{}/Cargo.toml", step.name), manifest.to_string());
    }
    class.write("home/exercises/step1-board/src/lib.rs", reference(1));
    class.write("home/exercises/step2-is-safe/tests/plain.rs", PLAIN_TEST);
}

fn ask_cargo(class: &Class) -> &'static str {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--offline", "--test", "plain"]).current_dir(class.path("home"));
    let output = cargo.env_remove("CARGO_TARGET_DIR").env_remove("OUT_DIR").output().unwrap();
    match String::from_utf8_lossy(&output.stdout).contains("running 1 test") {
        true if output.status.success() => "passes",
        true => "fails",
        false => "refuses",
    }
}

fn in_a_word(judgement: &Judgement) -> &'static str {
    match judgement.verdict {
        Verdict::Passed => "passes",
        Verdict::Refused(_) => "refuses",
        _ => "fails",
    }
}

#[test]
fn cargo_the_checks_and_the_grader_agree() {
    let mut programs: BTreeMap<String, Program> =
        toml::from_str(include_str!("unusual.toml")).unwrap();
    assert!(programs.len() >= 50);
    let class = Class::new();
    write_workspace(&class);
    let course = Course::open(&class.path("home/exercises")).unwrap();
    let context = BuildContext::unconfined(&class.path("builds"));
    let rustc = Rustc::new(context, Toolchain::find().unwrap());
    let mut verdicts = BTreeMap::new();
    for (name, program) in &mut programs {
        let label = program.remove("cargo").unwrap();
        write_step(&class, &format!("class/{name}"), program);
        write_step(&class, "home/exercises", program);
        assert_eq!(ask_cargo(&class), label, "cargo on {name}");
        verdicts.insert(name, (label, course.check(&rustc, &STEPS[1..2]).unwrap().remove(0)));
    }
    class.grade(&[]).success();

    let mut differences = Vec::new();
    for row in class.results().students {
        let (name, graded) = (row.student.id.to_string(), &row.steps[1].judged.judgement);
        let (cargos, at_home) = &verdicts[&name];
        let rule = ONLY_WE_REFUSE.iter().find(|(program, _)| *program == name);
        let expected = rule.map_or(cargos.as_str(), |_| "refuses");
        for (place, judgement) in [("at home", &at_home.judgement), ("in the grader", graded)] {
            let named = judgement.mistake().map(|mistake| mistake.id.as_str());
            if in_a_word(judgement) != expected || rule.is_some_and(|(_, id)| named != Some(id)) {
                differences.push(format!("{name} {cargos}, but {place}: {:?}", judgement.verdict));
            }
        }
    }
    assert_eq!(differences, [""; 0]);
}
