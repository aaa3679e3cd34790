//! From an edit to its verdict, for each step, in a solved handout.
//!
//! If `QUEENS_RUSTLINGS` names a rustlings folder in which `if1` is solved, the yardstick is
//! `rustlings run if1`, with the `rustlings` on the PATH. Otherwise it is a build of an empty `main`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use queens_checks::steps::STEPS;
use queens_xtask::workspace::solution;

use crate::meter::{self, Cost};
use crate::write;

const ROUNDS: usize = 11;

struct Contender {
    folder: PathBuf,
    line: String,
    /// The file that is edited before each run.
    file: PathBuf,
    costs: Vec<Cost>,
}

pub fn beside_rustlings(folder: &Path) {
    meter::run(folder, "queens-grader handout course");
    let course = folder.join("course");
    let contender = |folder: &Path, line: String, file: &str| Contender {
        folder: folder.into(),
        line,
        file: folder.join(file),
        costs: Vec::new(),
    };
    write(&folder.join("empty.rs"), "fn main() {}\n");
    let mut contenders = vec![match env::var_os("QUEENS_RUSTLINGS") {
        Some(path) => {
            contender(path.as_ref(), "rustlings run if1".into(), "exercises/03_if/if1.rs")
        }
        None => contender(folder, "rustc empty.rs -Cprefer-dynamic".into(), "empty.rs"),
    }];
    for step in STEPS {
        write(&course.join(step.main_file()), &solution(step));
        for program in ["target/coach/queens", "cargo queens"] {
            contenders.push(contender(
                &course,
                format!("{program} check {}", step.number),
                &step.main_file(),
            ));
        }
    }
    meter::run(&course, "cargo queens --version");

    // They take turns, so that a busy spell slows them all. The first round only warms up.
    for round in 0..=ROUNDS {
        for Contender { folder, line, file, costs } in &mut contenders {
            // The last contender's edit is undone, and no student would pay for that.
            meter::run(folder, line);
            let text = fs::read_to_string(&file).unwrap();
            write(file, &format!("{text}\npub const EDIT: u64 = {};\n", fastrand::u64(..)));
            let cost = meter::run(folder, line);
            costs.extend((round > 0).then_some(cost));
            write(file, &text);
        }
    }
    contenders.iter_mut().for_each(|each| each.costs.sort_by(|a, b| a.wall.total_cmp(&b.wall)));
    let yardstick = contenders[0].costs[ROUNDS / 2].wall;
    for Contender { line, costs, .. } in contenders {
        let cost = costs[ROUNDS / 2];
        cost.print(&format!("`{line}`: {:.2} of the yardstick", cost.wall / yardstick));
    }
}
