//! Scores and wrong lines, on programs that were written without sight of the rules.

use std::collections::BTreeMap;
use std::path::Path;

use queens_checks::steps;
use queens_xtask::samples::{self, Beginner};
use queens_xtask::workspace::read;
use serde_json::Value;

use crate::{meter, write};

pub fn scores_and_lines(folder: &Path) {
    let programs = samples::beginners();
    for (name, program) in &programs {
        let source_folder = steps::numbered(program.step).unwrap().source_folder();
        write(&folder.join(format!("class/{name}/{source_folder}/lib.rs")), &program.code);
    }
    let [first, second] = ["first", "second"].map(|out| {
        let cost = meter::run(folder, &format!("queens-grader grade class --out {out}"));
        cost.each_of(programs.len()).print(&format!("`grade`, each of {}", programs.len()));
        read(&folder.join(out).join("grades.csv"))
    });
    assert_eq!(first, second, "the grades differ between runs");

    let results: Value = serde_json::from_str(&read(&folder.join("first/results.json"))).unwrap();
    let mut tallies: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for row in results["students"].as_array().unwrap() {
        let program = &programs[row["student"]["id"].as_str().unwrap()];
        let index = usize::from(program.step) - 1;
        let points = |of: &Value| of["steps"][index]["points"].as_f64().unwrap();
        let share = points(row) / points(&results);
        for (measure, holds) in measures(program, share, &lines_given(&row["steps"][index])) {
            let (count, whole) = tallies.entry(measure).or_default();
            (*count, *whole) = (*count + usize::from(holds), *whole + 1);
        }
    }
    for (measure, (count, whole)) in tallies {
        println!("| {measure}: {count} of {whole} | | | |");
    }
}

/// The measures that this program counts towards, and whether each holds of it.
fn measures(program: &Beginner, share: f64, lines: &[u64]) -> Vec<(&'static str, bool)> {
    let is_right = lines.iter().any(|line| program.lines.contains(line));
    let is_slip = program.kind == "slip";
    let all = [
        (is_slip, "slips that keep half their step", share >= 0.5),
        (is_slip && program.compiles, "slips that compile: the right line", is_right),
        (
            is_slip && program.compiles,
            "slips that compile: a wrong line",
            !is_right && !lines.is_empty(),
        ),
        (program.kind == "no-attempt", "no attempt: over 15%", share > 0.151),
        (program.kind != "no-attempt", "all attempts: the right line", is_right),
    ];
    all.into_iter().filter(|it| it.0).map(|(_, measure, holds)| (measure, holds)).collect()
}

/// Those of the fullest repair, or else of a panic, a compile error or a bad move.
fn lines_given(step: &Value) -> Vec<u64> {
    if let Some(repair) = step["repairs"].as_array().and_then(|repairs| repairs.last()) {
        let edits = repair["edits"].as_array().unwrap();
        return edits.iter().flat_map(|edit| edit["location"]["line"].as_u64()).collect();
    }
    let places = ["/failed/place", "/refused/place", "/failed/bad_move/0"];
    let line = |place: &str| step["verdict"].pointer(place)?["line"].as_u64();
    places.into_iter().find_map(line).into_iter().collect()
}
