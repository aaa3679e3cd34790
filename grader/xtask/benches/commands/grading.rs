//! Grading classes whose submissions all differ, in the sandbox, with nothing cached.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use queens_xtask::samples::{self, Sample, typical_class, write_class};

use crate::meter::{self, Cost};
use crate::{write, yardstick};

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

pub fn with_hangs(folder: &Path) {
    let endless = samples::wrong().into_iter().filter(hangs);
    let endless = endless.filter(|sample| sample.flaw.as_ref().is_some_and(|flaw| flaw.step <= 5));
    let tens = endless.flat_map(|sample| [sample].into_iter().chain(vec![Sample::solutions(); 9]));
    let calm =
        grade(folder, "calm", &[Sample::solutions()], 100).print("`grade`, 100 right submissions");
    let hanging = grade(folder, "hanging", &tens.collect::<Vec<_>>(), 100);
    hanging.print(&format!(
        "the same with one in ten hanging: {:.1} times as long",
        hanging.wall / calm.wall
    ));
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
    write(&folder.join("points.toml"), "[steps.step2-is-safe]\npoints = 40\n");
    for count in [300, 3000] {
        let name = format!("class{count}");
        grade(folder, &name, &mixed(), count).print(&format!("`grade`, {count} mixed submissions"));
        let again = format!("queens-grader grade {name} --out {name}-grades");
        meter::median(|| meter::run(folder, &again)).print("the same again, unchanged");
        let points = meter::run(folder, &format!("{again} --rubric points.toml"));
        points.print("the same with other points: every report written again");

        let table = fs::read_to_string(folder.join(format!("{name}-grades/grades.csv"))).unwrap();
        let ids = table.lines().skip(1).flat_map(|row| row.split(',').next());
        let rows: String = ids.map(|id| format!("{id},{id},,1,\n")).collect();
        let export =
            format!("Student,ID,SIS Login ID,Section,PA0 (512)\nPoints Possible,,,,100\n{rows}");
        write(&folder.join(format!("{name}.csv")), &export);
        let gradebook =
            format!("queens-grader gradebook {name}.csv --grades {name}-grades --column PA0");
        meter::run(folder, &gradebook).print(&format!("`gradebook`, {count} students"));
    }
}
