//! What the release made still works.
//!
//! The programs of commit 73ce614 made both archives from `rubric.toml`, which has every key that
//! they knew. Never make them again with a later version.
//!
//! - `class.tar.gz`: a Blackboard `download` of three sample students, and its class folder `grades`.
//! - `handout.tar.gz`: a `handout` with steps 1 to 7 solved, a test of the student's own, a hint
//!   taken, and the `PA0.tar` that `submit` wrote. Its tools and its book are left out. The coach's
//!   tests use it too.

use std::fs;

use flate2::read::GzDecoder;
use predicates::prelude::*;
use predicates::str::contains;
use pretty_assertions::assert_eq;
use queens_grader::results::{Row, Status};
use queens_grader::rubric::Rubric;
use queens_grader::rust_assignment::RustAssignment;
use queens_grader::student::{Arrival, Platform, Student, Submitted};

use crate::class::Class;

const RUBRIC: &str = include_str!("rubric.toml");
const CLASS: &[u8] = include_bytes!("class.tar.gz");
const HANDOUT: &[u8] = include_bytes!("handout.tar.gz");

fn unpacked(archive: &[u8]) -> Class {
    let class = Class::new();
    tar::Archive::new(GzDecoder::new(archive)).unpack(class.path("")).unwrap();
    class.write("rubric.toml", RUBRIC);
    class
}

#[test]
fn its_handout_and_its_archive_earn_what_its_coach_promised() {
    let class = unpacked(HANDOUT);
    fs::create_dir(class.path("class")).unwrap();
    fs::rename(class.path("handout/PA0.tar"), class.path("class/archive.tar")).unwrap();
    fs::rename(class.path("handout"), class.path("class/folder")).unwrap();
    class.grade(&["--rubric", "rubric.toml"]).success();
    assert_eq!(f64::from(class.results().max), 80.0);
    for student in ["archive", "folder"] {
        assert_eq!(class.total(student), Some(107.0), "{}", class.feedback(student));
        assert!(class.feedback(student).contains("This is sample work."));
    }
}

#[test]
fn its_rubric_means_the_same() {
    let rubric = Rubric::parse(&RustAssignment, RUBRIC).unwrap();
    let limits = rubric.limits();
    assert_eq!((rubric.seed(), limits.time_factor, limits.memory_mb), (2030, 2.5, 768));

    let handout = unpacked(HANDOUT);
    let (then, now) = (handout.read("handout/grader/points.txt"), rubric.scheme().to_string());
    assert_eq!(Vec::from_iter(now.lines().take(9)), Vec::from_iter(then.lines()));

    // New York is five hours behind.
    for (id, time, total) in [
        ("di", "2030-02-01T04:59:59Z", 100.0),
        ("di", "2030-02-01T05:00:01Z", 85.0),
        ("di", "2030-02-02T05:00:01Z", 75.0),
        ("ann", "2030-03-01T00:00:00Z", 100.0),
        ("bo", "2030-02-03T04:59:59Z", 100.0),
        ("bo", "2030-02-03T05:00:01Z", 85.0),
        ("cy", "2030-03-01T00:00:00Z", 41.5),
    ] {
        let arrival = Arrival::at(Some(Submitted::Exact(time.parse().unwrap())));
        let student = Student { arrival, ..Student::new(Platform::Gradescope, id, id) };
        let mut row = Row::new(student, Status::Graded);
        rubric.score(&mut row, 100.0.into(), &Default::default(), None);
        assert_eq!(row.total, Some(total.into()), "{id} at {time}");
    }
}

#[test]
fn its_class_folder_fills_a_gradebook_and_is_graded_again_with_nothing_lost() {
    let class = unpacked(CLASS);
    let export = |[ann, bo, cy]: [&str; 3]| {
        format!(
            "Last Name,Username,PA0 [Total Pts: 80 Score] |1\n\
             Sample,ann,{ann}\nSample,bo,{bo}\nSample,cy,{cy}\n"
        )
    };
    class.write("export.csv", export([""; 3]));
    class.run("gradebook export.csv").success();
    assert_eq!(class.read("export-graded.csv"), export(["35", "26.25", "41.5"]));

    let (then, table) = (class.results(), class.read("grades/grades.csv"));
    class.write("grades/students/bo/feedback.txt", "A note from the instructor");
    class
        .run("grade download")
        .code(1)
        .stderr(contains("a rubric or an assignment that it does not remember"));
    class
        .run("grade download --rubric rubric.toml")
        .success()
        .stdout(contains("No grade changed").and(contains("you had edited").count(1)));
    assert_eq!(class.read("grades/students/bo/feedback.yours-1.txt"), "A note from the instructor");

    let kept = |row: Row| (row.student, row.total, row.late, row.overridden, row.adjustments);
    assert_eq!(
        Vec::from_iter(class.results().students.into_iter().map(kept)),
        Vec::from_iter(then.students.into_iter().map(kept))
    );
    // A script may read the columns by their places, so new ones come last.
    let now = class.read("grades/grades.csv");
    assert_eq!(now.lines().count(), table.lines().count());
    for (now, then) in now.lines().zip(table.lines()) {
        assert!(now.starts_with(&format!("{then},")), "{now:?} was {then:?}");
    }
    class.run("grade").success().stdout(contains("No grade changed"));
}
