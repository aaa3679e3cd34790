//! The rubric: points, bonuses, lateness and exceptions.

use predicates::str::contains;
use pretty_assertions::assert_eq;
use queens_grader::results::{Row, Status};
use queens_grader::rubric::Rubric;
use queens_grader::rust_assignment::RustAssignment;
use queens_grader::student::{Arrival, Platform, Student, Submitted};

use crate::class::{Class, edited};
use crate::property::{for_any, mangled};

fn handed_in(time: &str) -> Student {
    let submitted =
        time.parse().map(Submitted::Exact).or_else(|_| time.parse().map(Submitted::Local));
    let arrival = Arrival { submitted: submitted.ok(), late: time == "marked", days_late: None };
    Student { arrival, ..Student::new(Platform::Canvas, "s1", "Sample 1") }
}

/// The row of a student who earned 80 points.
fn scored(rubric: &Rubric, time: &str) -> Row {
    let mut row = Row::new(handed_in(time), Status::Graded);
    rubric.score(&mut row, 80.0.into(), &Default::default(), None);
    row
}

/// What 80 points become, once that is final.
fn final_total(rubric: &str, time: &str) -> Option<f64> {
    let rubric = Rubric::parse(&RustAssignment, rubric).unwrap();
    rubric.warnings_for(&[handed_in(time)]).unwrap();
    let row = scored(&rubric, time);
    row.total.filter(|_| row.why_not_final().is_none()).map(f64::from)
}

fn total(rubric: &str, time: &str) -> f64 {
    final_total(rubric, time).unwrap()
}

#[test]
fn a_penalty_that_depends_on_what_is_unknown_is_not_guessed() {
    for (rule, marked, unknown, timed) in [
        ("percent = 0", Some(80.0), Some(80.0), Some(80.0)),
        ("percent = 10", Some(72.0), None, None),
        ("percent_per_day = 10", None, None, None),
        ("percent_per_day = 100", Some(0.0), None, None),
    ] {
        let totals = ["marked", "unknown", "2030-02-01 10:00"]
            .map(|time| final_total(&format!("[late]\n{rule}"), time));
        assert_eq!(totals, [marked, unknown, timed], "{rule}");
    }
}

#[test]
fn the_printed_rubric_is_the_default_one() {
    let output = Class::new().program().arg("rubric").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let (printed, usual) = (
        Rubric::parse(&RustAssignment, &text).unwrap(),
        Rubric::load(&RustAssignment, None).unwrap(),
    );
    assert_eq!(printed.scheme().to_string(), usual.scheme().to_string());
    assert_eq!((printed.seed(), printed.limits()), (usual.seed(), usual.limits()));

    // Every example is right as it stands, but for the files that it names.
    let is_example = |line: &str| {
        let key = line.split_once(" = ").map_or("", |(key, _)| key);
        let is_setting = !key.is_empty() && !key.contains(' ');
        line.starts_with('[') || is_setting && !["instructions", "files"].contains(&key)
    };
    let lines = text
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|rest| is_example(rest)).unwrap_or(line));
    let filled = Vec::from_iter(lines).join("\n");
    assert!(filled.contains("\n[[checks]]\nstep = 4") && filled.contains("\nweights."), "{filled}");
    Rubric::parse(&RustAssignment, &filled).unwrap();
}

#[test]
fn a_bonus_step_adds_to_the_total_and_not_to_the_maximum() {
    let class = Class::new();
    class.submit("all", 5, &[]);
    let one_only = edited(
        5,
        "let solutions = all_solutions(&Board::new(size));",
        "let solutions: Vec<Board> = todo!();",
    );
    class.submit("required", 5, &[(5, one_only)]);
    std::fs::remove_dir_all(class.path("class/required/step4-all-solutions")).unwrap();
    class.write("rubric.toml", "\u{feff}[steps.Step4]\r\nbonus = true\r\n");
    class.grade(&["--rubric", "rubric.toml"]).success();
    assert_eq!(f64::from(class.results().max), 76.0);
    assert_eq!([class.total("all"), class.total("required")], [Some(100.0), Some(76.0)]);
}

#[test]
fn a_fault_in_the_rubric_names_its_line() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    for (fault, cause) in [
        ("sead = 3", "unknown field `sead`"),
        ("steps.step2-is-save.points = 3", "no step is called"),
        ("steps.2.point = 3", "unknown field `point`"),
        ("steps.2.points = -3", "from 0 to"),
        ("steps.2.points = nan", "from 0 to"),
        ("steps.board.points = 3", "a second time"),
        ("late.percent = 101", "from 0 to 100"),
        ("late.due = \"01/02/2030\"", "year first"),
        ("late.time_zone = \"Mars\"", "no time zone"),
        ("manual.Days-Late.points = 3", "another column is called"),
        ("manual.comments.points = 3", "another column is called"),
        ("manual.step1.points = 3", "another column is called"),
        ("manual = { a = { points = 5 }, a5 = { points = 1 } }", "another column is called"),
        ("manual.style = {}", "missing field `points`"),
        ("students.a.override = 3", "missing field `reason`"),
    ] {
        class.write("rubric.toml", format!("steps.1.points = 1\n\n{fault}\n"));
        class
            .grade(&["--rubric", "rubric.toml"])
            .code(1)
            .stderr(contains("line 3"))
            .stderr(contains(cause));
    }
    assert!(!class.path("grades").exists());
}

#[test]
fn lateness_follows_the_deadline_to_the_minute() {
    for due in [
        "\"2030-01-31 23:59\"",
        "\"2030-01-31\"",
        "2030-01-31",
        "2030-01-31T23:59:00",
        "\"2030/01/31 23:59\"",
        "\"2030/1/31\"",
    ] {
        let rubric = format!("[late]\npercent = 5\npercent_per_day = 10\ndue = {due}");
        let times = [
            "2030-01-31 23:59:59",
            "2030-02-01 00:00",
            "2030-02-01 23:59:59",
            "2030-02-02 00:00",
            "2031-01-01",
        ];
        assert_eq!(times.map(|time| total(&rubric, time)), [80.0, 68.0, 68.0, 60.0, 0.0], "{due}");
    }
}

#[test]
fn times_in_utc_need_a_zone() {
    let rubric = "[late]\npercent = 50\ndue = \"2030-01-31 23:59\"\n";
    let refusal = Rubric::parse(&RustAssignment, rubric)
        .unwrap()
        .warnings_for(&[handed_in("2030-02-01T04:00Z")]);
    assert!(refusal.unwrap_err().to_string().contains("time_zone"));
    let zoned = format!("{rubric}time_zone = \"America/New_York\"");
    assert_eq!(
        [total(&zoned, "2030-02-01T04:59Z"), total(&zoned, "2030-02-01T05:00Z")],
        [80.0, 40.0]
    );
}

#[test]
fn an_exception_is_for_one_student_and_gives_its_reason() {
    let rubric = |exception: &str| {
        format!(
            "[late]\npercent_per_day = 10\ndue = 2030-01-31\n[students.S1]\nreason = \"ill\"\n{exception}"
        )
    };
    assert_eq!(total(&rubric("extension = 2030-02-03"), "2030-02-03 12:00"), 80.0);
    assert_eq!(total(&rubric("extension = 2030-02-03"), "2030-02-04 12:00"), 72.0);
    assert_eq!(total(&rubric("extension = true"), "marked"), 80.0);

    let class = Class::new();
    class.submit("s2", 1, &[]);
    class.write("class/s1.pdf", "%PDF-1.4");
    class.write("rubric.toml", rubric("override = 85.5\n[students.s3]\nreason = \"left\""));
    class
        .grade(&["--rubric", "rubric.toml"])
        .success()
        .stdout(contains("\"s3\", who is not in this class"));
    let totals: Vec<_> =
        class.results().students.iter().map(|row| row.total.map(f64::from)).collect();
    assert_eq!(totals, [Some(85.5), Some(10.0)]);
    assert!(class.read("grades/grades.csv").contains("total set to 85.5 by the instructor: ill"));
    assert!(!class.feedback("s2").contains("instructor: ill"));
}

#[test]
fn every_entry_for_a_student_or_their_partner_counts() {
    let rubric = |one: &str, id: &str, other: &str| {
        format!(
            "late = {{ percent_per_day = 10, due = 2030-01-31 }}\n\
             [students.S1]\nreason = \"a\"\n{one}\n[students.{id}]\nreason = \"b\"\n{other}"
        )
    };
    let (short, long, time) =
        ("extension = 2030-02-01", "extension = 2030-02-03", "2030-02-04 12:00");
    for (one, other, wanted) in
        [("", long, 72.0), (short, long, 72.0), (long, short, 72.0), (long, "override = 5", 5.0)]
    {
        assert_eq!(total(&rubric(one, "s1", other), time), wanted, "{one}, {other}");
    }
    let parse = |text: String| Rubric::parse(&RustAssignment, &text).unwrap();
    let refusal =
        parse(rubric("override = 4", "s1", "override = 5")).warnings_for(&[handed_in(time)]);
    assert!(refusal.unwrap_err().to_string().contains("two overrides"));

    let (mut row, partner) =
        (Row::new(handed_in(time), Status::Graded), Student::new(Platform::Canvas, "s2", ""));
    parse(rubric(long, "s2", "override = 5")).score(
        &mut row,
        80.0.into(),
        &Default::default(),
        Some(&partner),
    );
    assert_eq!(row.total, Some(5.0.into()));
}

/// Whatever is typed, the rubric is refused or gives a total that a gradebook can take.
#[test]
fn a_mangled_rubric_never_gives_a_senseless_total() {
    let whole = Rubric::template(&RustAssignment)
        .replace("# due", "due")
        .replace("percent = 0", "percent = 12.5");
    let pieces =
        &["9999-12-31", "-", "inf", "1e308", "\"", "[", "\n", "é", "23:59", "true", "0", "Z"];
    let accepted = std::cell::Cell::new(0);
    for_any(600, mangled(&whole, 12, pieces), |text| {
        let Ok(rubric) = Rubric::parse(&RustAssignment, &text) else { return };
        accepted.update(|count| count + 1);
        let total = scored(&rubric, "2030-02-02 10:00").total.unwrap();
        assert!((0.0..=80.0).contains(&f64::from(total)));
    });
    assert!(accepted.get() > 100);
}
