//! Grading classes whose submissions all differ, in the sandbox, with nothing cached.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use queens_xtask::samples::{self, Sample, of_kind, typical_class, write_class};

use crate::meter::{self, Cost};
use crate::{write, yardstick};

const SLOW_STYLES: [&str; 3] = ["breadth-first", "permutations", "square-by-square"];

fn hangs(sample: &Sample) -> bool {
    let mistake = sample.flaw.as_ref().and_then(|flaw| flaw.mistake.as_deref());
    matches!(mistake, Some("never-ends" | "flood" | "waits" | "memory"))
}

/// A typical class, in which most students have a mistake, less those that `cargo test` would hang on.
fn mixed() -> Vec<Sample> {
    typical_class().into_iter().filter(|sample| !hangs(sample)).collect()
}

fn grade(folder: &Path, name: &str, work: &[Sample], count: usize) -> Cost {
    write_class(&folder.join(name), work, count).unwrap();
    meter::run(folder, &format!("queens-grader grade {name} --out {name}-grades"))
}

pub fn beside_cargo_test(folder: &Path) {
    const COUNT: usize = 58;
    for (name, work) in [("right", vec![Sample::solutions()]), ("mixed", mixed())] {
        let ours = grade(folder, name, &work, COUNT).each_of(COUNT);
        let theirs = yardstick::cargo_test(&folder.join("lean"), &folder.join(name)).each_of(COUNT);
        theirs.print(&format!("lean warm `cargo test`, each of {COUNT} {name} submissions"));
        ours.print(&format!(
            "`grade`, each of the same: {:.2} of that CPU time",
            ours.cpu / theirs.cpu
        ));
    }
}

/// A third right, half with a beginner's slip, and the rest with slow searches and loops.
pub fn real_class(folder: &Path) {
    const COUNT: usize = 60;
    let is_plain = |sample: &Sample| {
        !SLOW_STYLES.contains(&&*sample.name)
            && sample.steps.len() == Sample::solutions().steps.len()
    };
    let right = samples::right().into_iter().filter(is_plain).collect();
    let parts = [
        ("right", spread(right, COUNT / 3)),
        ("slips", spread(of_kind("beginners.toml", "slip"), COUNT / 2)),
        ("slow", spread(of_kind("stalls.toml", "slow"), COUNT / 12)),
        ("loops", spread(of_kind("stalls.toml", "loop"), COUNT / 12)),
    ];

    write_class(&folder.join("reference"), &[Sample::solutions()], COUNT / 3).unwrap();
    let lean = || {
        let cost = yardstick::cargo_test(&folder.join("lean"), &folder.join("reference"));
        cost.each_of(COUNT / 3).print("lean warm `cargo test` of right code").cpu
    };
    // The machine's speed drifts, so each run is held against the yardsticks on either side of it.
    let mut before = lean();
    let mut measure = |name: &str, work: &[Sample]| {
        let cost = grade(folder, name, work, work.len()).each_of(work.len());
        let after = lean();
        let ratio = 2.0 * cost.cpu / (std::mem::replace(&mut before, after) + after);
        cost.print(&format!("`grade`, each of {} in {name}: {ratio:.2} yardsticks", work.len()));
    };
    let whole = Vec::from_iter(parts.iter().flat_map(|(_, work)| work).cloned());
    (1..=3).for_each(|run| measure(&format!("class-{run}"), &whole));
    parts.iter().for_each(|(name, work)| measure(name, work));
}

/// So many of the samples, evenly from first to last.
fn spread(samples: Vec<Sample>, count: usize) -> Vec<Sample> {
    (0..count).map(|index| samples[index * samples.len() / count].clone()).collect()
}

/// Every right style and a class's usual mistakes get the same grades however busy the machine is.
pub fn under_load(folder: &Path) {
    let work = [samples::right(), typical_class()].concat();
    write_class(&folder.join("class"), &work, work.len()).unwrap();
    let grades = |job: &str, jobs: usize, out: &str| {
        let cost =
            meter::run(folder, &format!("queens-grader grade class --jobs {jobs} --out {out}"));
        cost.print(&format!("`grade`, {} varied submissions, {job}", work.len()));
        fs::read_to_string(folder.join(out).join("grades.csv")).unwrap()
    };
    let alone = grades("`--jobs 1`", 1, "one");
    assert_eq!(grades("`--jobs 16`", 16, "sixteen"), alone);
    let is_done = AtomicBool::new(false);
    let crowded = thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let crowded = scope.spawn(|| grades("every core kept busy", 2, "busy")).join();
        is_done.store(true, Ordering::Relaxed);
        crowded
    });
    assert_eq!(crowded.unwrap(), alone);
}

pub fn at_scale(folder: &Path) {
    grade(folder, "class", &mixed(), 300).print("`grade`, 300 mixed submissions");
    for count in [300, 3000] {
        // Each submission comes ten times in the larger class, so that its code is already judged.
        for number in 301..=count {
            let original = format!("../class/Sample Student {:03}", 1 + number % 300);
            let mut copy = meter::command(&folder.join("class"), "cp -R");
            assert!(copy.arg(original).arg(format!("Copy {number}")).status().unwrap().success());
        }
        let (name, again) = ("class", "queens-grader grade class --out class-grades");
        meter::run(folder, again).print(&format!("`grade`, {count} whose code is judged"));
        meter::median(|| meter::run(folder, again)).print("the same again, unchanged");
        write(&folder.join("points.toml"), &format!("steps.2.points = {}", count / 10));
        let points = meter::run(folder, &format!("{again} --rubric points.toml"));
        points.print("the same with other points: every report written again");

        let table = fs::read_to_string(folder.join(format!("{name}-grades/grades.csv"))).unwrap();
        let ids = table.lines().skip(1).flat_map(|row| row.split(',').next());
        meter::run(folder, &format!("queens-grader marks --out {name}-grades")).print("`marks`");
        let marks: String = ids.clone().map(|id| format!("{id},-1,A sample comment\n")).collect();
        let sheet = folder.join(format!("{name}-grades/marks/sample.csv"));
        write(&sheet, &format!("student,adjust,comment\n{marks}"));
        meter::run(folder, again).print("`grade` again, with a mark for every student");
        Sample::solutions().write(&folder.join("late"));
        let add = format!("queens-grader add late --student late{count} --out {name}-grades");
        meter::run(folder, &add).print("`add`, one new student");

        let rows: String = ids.map(|id| format!("{id},{id},,1,\n")).collect();
        let export = format!(
            "Student,ID,SIS Login ID,Section,PA0 (512)\nPoints Possible,,,,{}\n{rows}",
            75 + count / 10
        );
        write(&folder.join(format!("{name}.csv")), &export);
        let gradebook = format!(
            "queens-grader gradebook {name}.csv --grades {name}-grades --column PA0 --out {count}.csv"
        );
        meter::run(folder, &gradebook).print(&format!("`gradebook`, {count} students"));
    }
}
