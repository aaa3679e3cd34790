//! Damaged rubrics, course files, compiler messages and code.

use std::fs;
use std::process::Command;

use pulldown_cmark::{Event, Parser, Tag};
use queens_checks::scheme::Scheme;
use queens_checks::steps::STEPS;
use queens_checks::{compile_error, quiz};
use queens_grader::results::Status;
use queens_grader::rubric::Rubric;
use queens_grader::rust_assignment::RustAssignment;
use queens_runner::Diagnostic;

use crate::class::Class;
use crate::damage::{damaged, for_damaged, fuzz_rounds};

const RUBRIC: &str = r#"near_miss = 0.5
max_total = 100
course = { title = "CS 101", instructions = "brief.md", files = "mine", archive = "hw3" }
mistakes.never-takes-back = 0.25
manual.style.points = 10
steps.4.bonus = true
steps.5.weights = { 1 = 7, 2 = 0 }
steps.3.weights."Keeps the given queens" = 13
steps.9.drop = true
[[checks]]
step = 3
title = "a corner"
weight = 5
size = 5
queens = [[0, 0], [1, 2]]
[[checks]]
step = "is_safe"
title = "a crowd"
size = 6
random = 2
"#;

#[test]
fn a_rubric_is_refused_by_name_or_gives_students_the_same_points() {
    let class = Class::new();
    let pieces = ["", "\"", "[", "]", ".", "\n", "é", "nan", "1", "\nsteps.2.drop = true\n"];
    for_damaged(400, RUBRIC, &pieces, |text| {
        class.write("rubric.toml", text);
        let read = Rubric::load(&RustAssignment, Some(&class.path("rubric.toml")));
        match &read {
            Ok(rubric) => {
                let at_home = Scheme::new(STEPS).parse(&rubric.scheme().to_string()).unwrap();
                assert_eq!(at_home.max(), rubric.scheme().max());
                assert!(rubric.max() >= at_home.max());
            }
            Err(error) => {
                let said = format!("{error:#}");
                assert!(said.contains("rubric.toml") && said.contains("line "), "{said}");
            }
        }
        read.is_ok()
    });
}

const QUIZ: &str =
    "## Who is first?\n\n```text\n1\n```\n\n- [x] White\n  Yes.\n- [ ] Black\n  No.\n";
const HINTS: &str = "Look.\n---\nTry:\n```rust\nlet row = 0;\n```\n---\nAsk.\n";
const LESSON: &str =
    "# Mine é\n\n[Next](step2-is-safe.md#top), [the *race*](step9-race.md) and [it][race].
[![a picture](step9-race.md)](step9-race.md) <https://example.org>\n
<!-- quiz -->\n<!-- end -->\n\n[race]: step9-race.md\n";
const CONTENTS: &str =
    "# Summary\n\n- [One](lessons/step1-board.md)\n  * [Nine](lessons/step9-race.md) 
- [Two é](lessons/step2-is-safe.md)\n- [Nine](lessons/step9-race.md)\n";

fn leads_to_the_race(event: Event) -> bool {
    let Event::Start(Tag::Link { dest_url, .. }) = event else { return false };
    ["step9-race.md", "lessons/step9-race.md"].contains(&&*dest_url)
}

#[test]
fn every_kind_of_link_to_a_dropped_lesson_becomes_its_words() {
    let class = Class::new();
    class.write("rubric.toml", "course.files = \"mine\"\nsteps.9.drop = true");
    class.write("mine/lessons/step1-board.md", LESSON);
    class.write("mine/SUMMARY.md", CONTENTS);
    class.run("handout course --rubric rubric.toml").success();
    let lesson = class.read("course/docs/lessons/step1-board.md");
    assert!(lesson.contains("#top), the *race* and it.\na picture <https"), "{lesson}");
    assert_eq!(
        class.read("course/docs/SUMMARY.md"),
        "# Summary\n\n- [One](lessons/step1-board.md)\n- [Two é](lessons/step2-is-safe.md)\n"
    );
}

#[test]
fn an_instructors_page_is_refused_by_name_or_handed_out() {
    let pieces =
        ["[", "]", "(", ")", "!", "```", "\n---\n", "\n", "é", "../", "<!-- end -->", "\0"];
    for (name, whole) in [
        ("step1-board/quiz.md", QUIZ),
        ("step1-board/hints.md", HINTS),
        ("lessons/step1-board.md", LESSON),
        ("SUMMARY.md", CONTENTS),
    ] {
        for_damaged(8, whole, &pieces, |text| {
            let class = Class::new();
            class.write("rubric.toml", "course.files = \"mine\"\nsteps.9.drop = true");
            class.write(&format!("mine/{name}"), text);
            let mut handout = class.program();
            // Without cargo, no time goes into cutting the lock file down.
            handout.args(["handout", "course", "--rubric", "rubric.toml"]).env("PATH", "");
            let run = handout.output().unwrap();
            if run.status.success() {
                quiz::parse(&class.read("course/grader/course/step1-board/quiz.md")).unwrap();
                for page in ["course/docs/lessons/step1-board.md", "course/docs/SUMMARY.md"] {
                    let text = class.read(page);
                    assert!(!Parser::new(&text).any(leads_to_the_race), "{text}");
                }
            } else {
                let said = String::from_utf8_lossy(&run.stderr).replace('\\', "/");
                assert!(run.status.code() == Some(1) && said.contains(name), "{said}");
                assert!(!class.path("course").exists());
            }
            run.status.success()
        });
    }
}

#[test]
fn whatever_the_compiler_says_gives_an_error_to_show() {
    let class = Class::new();
    class.write("lib.rs", "pub fn f(é: i32) -> Vec<usize> { assert!(é.abs(1)); vec![é] }");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=json"]);
    let whole = rustc.arg("lib.rs").current_dir(class.path("")).output().unwrap().stderr;
    // The first error alone, so that all the damage falls on what is shown.
    let whole = whole.split_inclusive(|&byte| byte == b'\n').next().unwrap();
    for_damaged(1000, whole, &["", "\"", "\\n", "é", "null", "{", "]", "help:"], |output| {
        let errors = Diagnostic::errors_in(&String::from_utf8_lossy(output), &class.path(""));
        let shown = compile_error::describe(&errors, false);
        assert!(shown.message.lines().count() <= 40);
        shown.location.is_some_and(|it| it.file == "lib.rs")
    });
}

/// Right, but that a `usize` has no `abs`.
const UNSIGNED: &str = "use step1_board::Board;
pub fn is_safe(board: &Board, row: usize, col: usize) -> bool {
    for (é, c) in board.queens() {
        if é == row || c == col || (é - row).abs() == (c - col).abs() {
            return false;
        }
    }
    true
}
";

#[test]
fn the_search_for_a_repair_survives_code_that_does_not_compile() {
    let class = Class::new();
    let pieces = ["", "é", "&", "*", ";", "(", ".abs()", " as i32", "abs(", "\"♛\"", " = "];
    let damaged = (0..fuzz_rounds(3)).map(|seed| damaged(UNSIGNED.as_bytes(), &pieces, seed));
    for (number, code) in damaged.chain([UNSIGNED.into()]).enumerate() {
        class.submit(&format!("s{number}"), 1, &[]);
        class.write(&format!("class/s{number}/step2-is-safe/src/lib.rs"), code);
    }
    class.grade(&[]).success();
    let mut edits = 0;
    for row in class.results().students {
        assert_eq!(row.status, Status::Graded, "{}", row.student.id);
        let path = class.path(format!("class/{}/step2-is-safe/src/lib.rs", row.student.id));
        let lines = fs::read(path).unwrap().split(|&byte| byte == b'\n').count();
        for edit in row.steps[1].judged.judgement.repairs.iter().flat_map(|it| &it.edits) {
            assert!((1..=lines).contains(&(edit.location.line as _)), "{edit:?}");
            edits += 1;
        }
    }
    assert!(edits > 0, "nothing was repaired");
}
