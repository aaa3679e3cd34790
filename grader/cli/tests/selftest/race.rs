//! The race: who is timed, who is stopped, and that it costs no one else anything.

use pretty_assertions::assert_eq;
use queens_checks::steps::STEPS;
use queens_grader::results::Finish;

use crate::class::{Class, edited, reference};

/// The reference, with something done first on a size that only the race uses.
fn in_the_race(action: &str) -> String {
    edited(9, "let mut usable", &format!("if size == 15 {{ {action} }} let mut usable"))
}

fn enter(class: &Class, student: &str, code: String) {
    class.write(&format!("class/{student}/step9-race/src/lib.rs"), code);
}

#[test]
fn those_who_pass_are_timed_once_and_no_grade_changes() {
    let class = Class::new();
    enter(&class, "right", reference(9));
    class.submit("right", 1, &[(1, "not Rust".into())]);
    enter(&class, "guesses", in_the_race("return 0;"));
    enter(&class, "endless", in_the_race("loop {}"));
    enter(&class, "fails", edited(9, "size.div_ceil(2)", "size / 2"));
    class.grade(&[]).success();

    let results = class.results();
    let board = results.leaderboard();
    let [(winner, speed)] = board[..] else { panic!("{board:?}") };
    assert_eq!(winner.student.id.as_ref(), "right");
    assert!(class.feedback("right").contains(&format!("was {speed:.2} times as fast")));
    let finish = |student| class.row(student).race.map(|entry| entry.finish);
    let stopped = |why: &str| Some(Finish::Stopped(format!("on size 15, it {why}")));
    assert_eq!(finish("guesses"), stopped("gave a wrong total"));
    assert_eq!(finish("endless"), stopped("was stopped at 4 times the yardstick's time"));
    assert_eq!(finish("fails"), None);

    // The cache is the only thing that could give the same times again.
    class.write("rubric.toml", "steps.9.points = 5");
    class.grade(&["--rubric", "rubric.toml"]).success();
    for before in &results.students {
        assert_eq!(class.row(before.student.id.as_ref()).race, before.race);
    }
    assert_eq!(["right", "guesses", "endless"].map(|name| class.total(name)), [Some(5.0); 3]);
}

#[test]
fn untouched_extras_are_asked_nothing() {
    let class = Class::new();
    for step in STEPS {
        class.write(&format!("class/idle/{}/src/lib.rs", step.name), step.text.stub);
    }
    class.grade(&[]).success();
    let row = class.row("idle");
    assert!(row.steps.iter().all(|step| !step.judged.judgement.was_asked()));
    assert_eq!(row.race, None);
}
