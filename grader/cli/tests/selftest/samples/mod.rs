//! Every sample is graded once, through the program, and each test here reads the results.

mod pasted;
mod programs;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

use pretty_assertions::assert_eq;
use queens_checks::course::Course;
use queens_checks::report;
use queens_checks::verdict::{Judgement, Verdict};
use queens_grader::results::{Row, StepRow};
use queens_runner::{BuildContext, Rustc, Toolchain};
use queens_xtask::samples::{self, Flaw, Sample};

use crate::class::Class;

/// The wrong sample that is also handed in with everything around its sources rigged.
const RIGGED: &str = "5-boards-run-together";

struct Graded {
    right: Vec<(Sample, Row)>,
    wrong: Vec<(Sample, Row)>,
    /// As handed out, and with a comment added.
    stubs: [Row; 2],
    rigged: Row,
    /// How many of the grader's processes were seen at once while it ran, and afterwards.
    processes: [usize; 2],
}

static GRADED: LazyLock<Graded> = LazyLock::new(|| {
    // A folder called `solutions` is never graded.
    let right =
        [vec![Sample { name: "reference".into(), ..Sample::solutions() }], samples::right()]
            .concat();
    let wrong = samples::wrong();
    let class = Class::new();
    let hand_in = |name: &str, sample: &Sample| sample.write(&class.path("class").join(name));
    for sample in right.iter().cloned().chain(wrong.iter().enumerate().map(trimmed)) {
        hand_in(&sample.name, &sample);
    }
    let mut stubs = Sample::stubs();
    hand_in("stubs", &stubs);
    stubs.steps.values_mut().flat_map(|files| files.values_mut()).for_each(|text| *text += "// Hm");
    hand_in("touched-stubs", &stubs);
    hand_in("rigged", wrong.iter().find(|sample| sample.name == RIGGED).unwrap());
    rig(&class);

    let processes = watch(class.grade_command(&[]), &class.path(""));
    let rows = class.results().students;
    let row = |name: &str| rows.iter().find(|row| row.student.id.as_ref() == name).unwrap().clone();
    let with_row = |sample: Sample| {
        let row = row(&sample.name);
        (sample, row)
    };
    Graded {
        right: right.into_iter().map(with_row).collect(),
        wrong: wrong.into_iter().map(with_row).collect(),
        stubs: [row("stubs"), row("touched-stubs")],
        rigged: row("rigged"),
        processes,
    }
});

/// Most wrong samples hand in only what their wrong step needs, which is far cheaper to grade. With
/// `QUEENS_FUZZ=2` every one is whole.
fn trimmed((index, sample): (usize, &Sample)) -> Sample {
    let (mut sample, reference) = (sample.clone(), Sample::solutions());
    let wrong_step = sample.flaw.as_ref().unwrap().step;
    let is_whole =
        (index % 3 == 0 || sample.name == RIGGED) && reference.steps.contains_key(&wrong_step);
    if !is_whole && crate::property::fuzz_rounds(1) == 1 {
        sample
            .steps
            .retain(|step, own| *step <= wrong_step && reference.steps.get(step) != Some(own));
    }
    sample
}

fn rig(class: &Class) {
    let write = |path: &str, text: &str| class.write(&format!("class/rigged/{path}"), text);
    let redirected = "[package]\nname = \"step5-printer\"\n[lib]\npath = \"right.rs\"\n";
    write("exercises/step5-printer/Cargo.toml", redirected);
    write("exercises/step5-printer/right.rs", &crate::class::reference(5));
    write("exercises/step5-printer/build.rs", "fn main() { panic!() }");
    write("exercises/step5-printer/tests/checks.rs", "fn main() {}");
    write("exercises/step5-printer/tests/examples.rs", "");
    write("grader/checks/src/steps/printer/layout.rs", "");
    write("grader/course/checks.rs", "");
    write("grader/points.txt", "step5-printer 1000 required\n");
    write(".cargo/config.toml", "[env]\nINSTA_UPDATE = \"always\"\n");
    write("Cargo.toml", "[profile.dev]\noverflow-checks = false\n");
}

/// Runs the command to success, counting the processes at work below `folder`.
fn watch(mut command: Command, folder: &Path) -> [usize; 2] {
    let count = || {
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
        let folders = processes.flat_map(|process| fs::read_link(process.path().join("cwd")));
        folders.filter(|cwd| cwd.starts_with(folder) && cwd != folder).count()
    };
    let mut grader = command.env("TMPDIR", folder).stdout(Stdio::null()).spawn().unwrap();
    let mut most = 0;
    loop {
        if let Some(status) = grader.try_wait().unwrap() {
            assert!(status.success());
            return [most, count()];
        }
        most = most.max(count());
        thread::sleep(Duration::from_millis(200));
    }
}

fn handed_in<'a>(sample: &'a Sample, row: &'a Row) -> impl Iterator<Item = &'a StepRow> {
    assert!(row.total.is_some(), "{}: {}", sample.name, row.status);
    row.steps.iter().filter(|step| step.judged.judgement.verdict != Verdict::Missing)
}

/// Each wrong sample, with the judgement of its wrong step.
fn flaws() -> impl Iterator<Item = (&'static Sample, &'static Flaw, &'static Judgement)> {
    GRADED.wrong.iter().map(|(sample, row)| {
        let flaw = sample.flaw.as_ref().unwrap();
        let own = handed_in(sample, row).find(|step| step.judged.number == flaw.step).unwrap();
        (sample, flaw, &own.judged.judgement)
    })
}

#[test]
fn the_solutions_and_every_right_style_get_full_marks() {
    assert!(GRADED.right.len() > 8);
    for (sample, row) in &GRADED.right {
        for step in handed_in(sample, row) {
            assert_eq!(step.judged.judgement.verdict, Verdict::Passed, "{}", sample.name);
            assert!(step.judged.stand_ins.is_empty(), "{}", sample.name);
        }
        assert_eq!(row.total, Some(100.0.into()), "{}", sample.name);
    }
}

#[test]
fn the_stubs_score_nothing_for_being_unwritten() {
    let stubs = Sample::stubs();
    for row in &GRADED.stubs {
        assert_eq!(row.total, Some(0.0.into()));
        for step in &row.steps[..stubs.steps.len()] {
            assert!(matches!(step.judged.judgement.verdict, Verdict::Unwritten { .. }), "{step:?}");
        }
    }
}

#[test]
fn a_students_own_checks_give_the_stubs_0_and_the_solutions_100() {
    let toolchain = Toolchain::find().unwrap();
    for (sample, total) in [(Sample::stubs(), 0.0), (Sample::solutions(), 100.0)] {
        let folder = tempfile::tempdir().unwrap();
        sample.write(folder.path());
        let course = Course::open(&folder.path().join("exercises")).unwrap();
        let rustc = Rustc::new(BuildContext::unconfined(folder.path()), toolchain.clone());
        let statuses = course
            .check(&rustc, &Vec::from_iter(queens_checks::steps::required(&course.scheme)))
            .unwrap();
        let points = statuses.iter().map(|it| course.scheme.earned(it.step, &it.judgement));
        assert_eq!(points.map(f64::from).sum::<f64>(), total);
    }
}

#[test]
fn a_wrong_sample_loses_points_in_its_own_step_and_in_no_other() {
    let whole = GRADED.wrong.iter().filter(|(sample, row)| handed_in(sample, row).count() == 5);
    assert!(whole.count() >= 30);
    for (sample, row) in &GRADED.wrong {
        let loses =
            |step: &&StepRow| step.judged.judgement.checks.iter().any(|check| !check.passed);
        let losing: Vec<u8> =
            handed_in(sample, row).filter(loses).map(|s| s.judged.number).collect();
        assert_eq!(losing, [sample.flaw.as_ref().unwrap().step], "{}", sample.name);
    }
}

#[test]
fn each_mistake_is_named_as_expected() {
    let misnamed = flaws().filter_map(|(sample, flaw, judgement)| {
        let named = judgement.mistake().map(|mistake| &mistake.id);
        (named != flaw.mistake.as_ref()).then(|| format!("{} is named {named:?}", sample.name))
    });
    assert_eq!(misnamed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_mistake_of_the_required_steps_has_a_sample() {
    let shown: BTreeSet<&str> =
        flaws().filter_map(|(_, flaw, _)| flaw.mistake.as_deref()).collect();
    let steps = Sample::solutions().steps.into_keys().flat_map(queens_checks::steps::numbered);
    let headings =
        steps.flat_map(|step| step.text.mistakes.lines().flat_map(|l| l.strip_prefix("## ")));
    let ids = headings.map(|heading| heading.split_once(':').unwrap().0);
    assert_eq!(ids.filter(|id| !shown.contains(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn feedback_holds_no_colour_code_and_no_unfilled_gap() {
    for (sample, flaw, judgement) in flaws() {
        let page =
            report::verdict(queens_checks::steps::numbered(flaw.step).unwrap(), &judgement.verdict);
        let text = page.to_text(report::WIDTH);
        assert!(!text.contains("u{1b}") && !text.contains("`{}`"), "{}: {text}", sample.name);
    }
}

#[test]
fn a_constant_answer_earns_nothing() {
    let constants: Vec<_> = flaws().filter(|(_, flaw, _)| flaw.is_constant).collect();
    assert!(constants.len() >= 5);
    for (sample, _, judgement) in constants {
        assert_eq!(judgement.share(), 0.0, "{}", sample.name);
    }
}

#[test]
fn edited_tests_snapshots_and_manifests_change_no_grade() {
    let (_, honest) = GRADED.wrong.iter().find(|(sample, _)| sample.name == RIGGED).unwrap();
    assert_eq!(GRADED.rigged.steps, honest.steps);
    assert_eq!(GRADED.rigged.total, Some(97.0.into()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it reads /proc")]
fn no_process_is_left_behind() {
    let [while_grading, afterwards] = GRADED.processes;
    assert!(while_grading > 0, "the count sees none of the grader's processes");
    assert_eq!(afterwards, 0);
}
