//! A course that an instructor has made their own: its handout, its checks and its weights.

use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;
use queens_checks::scheme::Scheme;
use queens_checks::steps::STEPS;
use queens_grader::c_assignment::CAssignment;
use queens_grader::rubric::Rubric;
use queens_grader::rust_assignment::RustAssignment;

use crate::class::{Class, edited};

pub const CHECKS: &str = r#"near_miss = 0
[steps.5]
drop = true
[steps.3]
weights = { 2 = 0, "Keeps the given queens" = 13 }
[[checks]]
step = 4
title = "a corner of size nine"
weight = 5
size = 9
queens = [[0, 0], [1, 2]]
[[checks]]
step = "is_safe"
title = "a secret crowd"
size = 12
random = 5
"#;
const COURSE: &str = "[course]\ntitle = \"CS 101: <Queens> {}\"\ninstructions = \"mine/brief.md\"\n\
                      files = \"mine\"\narchive = \"hw3\"\n";
const QUIZ: &str =
    "## Who moves first?\r\n\r\n- [x] White\r\n  By the rules.\r\n- [ ] Black\r\n  No.\r\n";

/// Step 4, right but for boards of size 9.
pub fn wrong_on_nine() -> (u8, String) {
    let start = "pub fn all_solutions(board: &Board) -> Vec<Board> {";
    (4, edited(4, start, &format!("{start} if board.size() == 9 {{ return Vec::new(); }}")))
}

/// The rubric stands in a folder of its own, which its paths are from.
fn hand_out(class: &Class, rubric: &str) -> Assert {
    class.write("term/rubric.toml", rubric);
    class.write(
        "term/mine/brief.md",
        "\u{feff}Work **alone**. See [the rules](docs/getting-started.md).\r\n",
    );
    class.program().args(["handout", "course", "--rubric", "term/rubric.toml"]).assert()
}

#[test]
fn own_checks_weights_and_drops_decide_the_grade() {
    let class = Class::new();
    class.submit("right", 5, &[]);
    class.submit("nine", 4, &[wrong_on_nine()]);
    let start = "pub fn solve(board: &mut Board) -> bool {";
    let not_eight =
        format!("{start} if board.size() == 8 && board.queens().is_empty() {{ return false; }}");
    class.submit("eight", 4, &[(3, edited(3, start, &not_eight))]);
    class.write("rubric.toml", CHECKS);
    class.grade(&["--rubric", "rubric.toml"]).success();

    assert_eq!(["right", "nine", "eight"].map(|id| class.total(id).unwrap()), [85.0, 81.0, 85.0]);
    let feedback = class.feedback("nine");
    for words in
        ["FAIL  a corner of size nine (0 of 4)", " 0  Q  .  .  .  .  .  .  .  .", "of 85 points"]
    {
        assert!(feedback.contains(words), "{words}: {feedback}");
    }
    assert!(!feedback.contains("Step 5"));
    assert!(
        class.read("grades/grades.csv").contains("step4,step6,step7,step8,step9,late,status,step0")
    );

    // The last run's judgements must not answer for another board.
    class.write("rubric.toml", CHECKS.replace("size = 9", "size = 7"));
    class.grade(&[]).success();
    assert_eq!(class.total("nine"), Some(85.0));
}

#[test]
fn a_constant_earns_nothing_from_a_board_with_no_solution() {
    let class = Class::new();
    let constant = "pub fn solve(_: &mut step1_board::Board) -> bool { false }";
    class.submit("no", 3, &[(3, constant.into())]);
    class.grade_by_checks(
        "[[checks]]\nstep = 3\ntitle = \"none\"\nweight = 30\nsize = 4\nqueens = [[0, 0]]",
    );
    assert_eq!(class.points("no")[2], 0.0);
}

#[test]
fn what_cannot_be_is_refused_by_its_line() {
    let check = |rest: &str| {
        format!("seed = 1\n\n[[checks]]\ntitle = \"mine\"\n{}", rest.replace("; ", "\n"))
    };
    for (rubric, words) in [
        (
            check("step = 3; size = 8; queens = [[0, 0], [3, 3]]"),
            "line 3: the queens on (0, 0) and (3, 3) attack",
        ),
        (check("step = 4; size = 11"), "line 3: the reference's search"),
        (check("step = 7; size = 9"), "8 rows to fill at most"),
        (check("step = 2; size = 17"), "from 1 to 16"),
        (check("step = 2; size = 4; queens = [[1, 4]]"), "(1, 4) is off the board"),
        (check("step = 2; size = 4; queens = [[1, 2], [1, 2]]"), "given twice"),
        (check("step = 2; size = 4; queens = [[1, 2, 3]]"), "[row, column]"),
        (check("step = 3; size = 3; random = 1"), "no solution"),
        (check("step = 3; size = 5; random = 6"), "room for 5"),
        (check("step = 3; size = 5; random = 1; queens = []"), "not both"),
        (check("step = 1; size = 5"), "takes no board"),
        (check("step = 5; size = 5; [steps.5]; drop = true"), "step 5 is dropped"),
        (
            "\n[steps.4]\ndrop = true".into(),
            "line 2: step 4 cannot be dropped while these need it: step5-printer, step6-symmetry.",
        ),
        ("[steps.2]\nweights.40 = 1".into(), "line 2: step 2 has no check `40`"),
        ("[steps.6]\nweights = { 1 = 0, 2 = 0, 3 = 0, 4 = 0, 5 = 0 }".into(), "weighs 0"),
        ("[course]\narchive = \"../hw.tar\"".into(), "line 2"),
    ] {
        let refusal =
            format!("{:#}", Rubric::parse(&RustAssignment, &rubric).err().expect(&rubric));
        assert!(refusal.contains(words), "{rubric}: {refusal}");
    }
    assert!(Rubric::parse(&RustAssignment, &check("step = 3; size = 12")).is_ok());
    assert!(Rubric::parse(&CAssignment, &check("step = 1; size = 8")).is_err());
}

#[test]
fn every_weight_and_mistake_that_the_template_lists_can_be_set() {
    let template = Rubric::template(&RustAssignment);
    let (steps, mistakes) = template.split_once("[mistakes]\n").unwrap();
    let (mistakes, _) = mistakes.split_once("\n\n").unwrap();
    let mistakes = Vec::from_iter(mistakes.lines().map(|line| &line[2..])).join("\n");
    let text = format!("{}[mistakes]\n{mistakes}", steps.replace("# weights.", "weights."));
    let rubric = Rubric::parse(&RustAssignment, &text).unwrap();
    assert_eq!(rubric.scheme().to_string(), Scheme::new(STEPS).to_string());
    assert_eq!(rubric.scheme().weights.len(), STEPS.len());
    assert_eq!(rubric.scheme().mistakes["fixed-size"], 0.6);
}

#[test]
fn the_points_of_a_handout_add_up_as_the_graders_do() {
    let class = Class::new();
    let rubric = "[steps.4]\nbonus = true\n[manual.style]\npoints = 7\n\
                  [[checks]]\nstep = 5\ntitle = \"mine\"\nweight = 5\nsize = 13";
    hand_out(&class, rubric).success();
    let readme = class.read("course/README.md");
    for words in [
        "| 12, and 3 as a bonus |",
        "| 20 as a bonus |",
        "| style, marked by a person | 7 |",
        "are 84 points. Bonuses add up to 23",
    ] {
        assert!(readme.contains(words), "{words}: {readme}");
    }
    let at_home = Scheme::new(STEPS).parse(&class.read("course/grader/points.txt")).unwrap();
    assert_eq!(f64::from(at_home.max()), 77.0);
}

#[test]
fn a_student_works_in_the_instructors_handout() {
    let class = Class::new();
    class.write("term/mine/step2-is-safe/hints.md", "Ask a rook.\r\n--- \r\nAsk a bishop.\r\n");
    class.write("term/mine/Step1-Board/quiz.md", QUIZ);
    class.write(
        "term/mine/lessons/step3-one-solution.md",
        "# Mine\n\n![A board](../figures/mine.svg)\n",
    );
    class.write("term/mine/figures/mine.svg", "<svg/>");
    class.write("term/mine/.DS_Store", [0xff]);
    let late = "[late]\ndue = \"2030-01-31\"\npercent_per_day = 10\n[steps.0]\ndrop = true\n[steps.9]\ndrop = true\n";
    hand_out(&class, &[CHECKS, COURSE, late].concat())
        .success()
        .stdout(contains("Yours: docs/figures/mine.svg"));

    let readme = class.read("course/README.md");
    for words in [
        "# CS 101: \\<Queens\\> {}\n",
        "Thursday, 31 January 2030, at 23:59",
        "10% for each day",
        "Work **alone**.",
        "into hw3.tar",
        "are 85 points",
    ] {
        assert!(readme.contains(words), "{words}: {readme}");
    }
    assert!(class.read("course/docs/lessons/step1-board.md").contains("Who moves first?"));
    for path in queens_xtask::workspace::files_under(&class.path("course")) {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let is_prose = !path.starts_with(class.path("course/grader"));
        let gone =
            ["step0-recursion.md", "step5-printer.md", "PA0"].into_iter().filter(|_| is_prose);
        assert_eq!(
            gone.chain(["a secret crowd", "size nine"]).find(|it| text.contains(it)),
            None,
            "{path:?}"
        );
    }

    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments).current_dir(class.path("course")).env_remove("CARGO_TARGET_DIR");
        cargo.env("CARGO_NET_OFFLINE", "true").assert()
    };
    class.submit("done", 6, &[]);
    cargo(&["queens", "hint", "2"]).success();
    assert!(class.read("course/grader/course/step2-is-safe/hints.md").contains("rook.\n---\nAsk"));
    cargo(&["queens", "import", "--yes", "../class/done"]).success();
    cargo(&["queens", "check", "6"]).success();
    cargo(&["queens", "check", "5"]).failure().stderr(contains("no such step"));
    cargo(&["queens", "submit"]).success().stdout(contains("85 of 85")).stdout(contains("hw3.tar"));
    assert!(
        class.path("course/hw3.tar").is_file()
            && !class.path("course/exercises/step5-printer").exists()
    );
}

#[test]
fn a_malformed_file_is_an_error_when_the_handout_is_made() {
    let cases: [(&str, &[u8], &str); 7] = [
        (
            "step1-board/quiz.md",
            b"## Why?\n\n- [ ] No\n  No.\n- [ ] Nor\n  No.",
            "line 1 of the quiz",
        ),
        ("step1-board/hints.md", b"One\n---\n---\nThree", "hint 2 is empty"),
        ("step1-board/hints.md", b"Caf\xe9", "UTF-8"),
        ("hints.md", b"One", "several files"),
        ("lessons/step1-bord.md", b"# Mine", "replaces nothing"),
        (
            "lessons/step1-board.md",
            b"![x](gone.png)",
            "docs/lessons/gone.png, which is not in the handout",
        ),
        ("grader/checks/src/lib.rs", b"", "replaces nothing"),
    ];
    for (path, bytes, words) in cases {
        let class = Class::new();
        class.write(&format!("term/mine/{path}"), bytes);
        let name = path.rsplit('/').next().unwrap();
        hand_out(&class, COURSE).failure().stderr(contains(words)).stderr(contains(name));
        assert!(!class.path("course").exists());
    }
}

#[test]
fn a_dropped_lesson_may_be_listed_twice() {
    let class = Class::new();
    let lesson = queens_checks::steps::numbered(5).unwrap().lesson().replace("docs/", "");
    let (kept, line) = ("- [Start](getting-started.md)\n", format!("- [Printer]({lesson})\n"));
    class.write("term/mine/docs/SUMMARY.md", format!("{line}{kept}  {line}"));
    hand_out(&class, &format!("{COURSE}[steps.5]\ndrop = true")).success();
    assert_eq!(class.read("course/docs/SUMMARY.md"), kept);
}
