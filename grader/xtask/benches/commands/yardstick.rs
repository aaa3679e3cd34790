//! Lean warm `cargo test`: five crates, one plain test each, and no debug information.

use std::fs;
use std::path::Path;

use queens_checks::steps::STEPS;

use crate::meter::{self, Cost};
use crate::write;

const TESTS: [&str; 5] = [
    "assert_eq!(step1_board::square_at(5, 3), (1, 2))",
    "assert!(step2_is_safe::is_safe(&step1_board::Board::new(8), 0, 0))",
    "assert!(step3_one_solution::solve(&mut step1_board::Board::new(8)))",
    "assert_eq!(step4_all_solutions::all_solutions(&step1_board::Board::new(8)).len(), 92)",
    "assert_eq!(step5_printer::one_solution_text(8).lines().count(), 8)",
];

/// The total cost of putting each submission of `class` into one workspace, and testing it.
pub fn cargo_test(workspace: &Path, class: &Path) -> Cost {
    let top =
        "[workspace]\nresolver = \"3\"\nmembers = [\"step*\"]\n[profile.dev]\ndebug = false\n";
    write(&workspace.join("Cargo.toml"), top);
    for (step, test) in STEPS.iter().zip(TESTS) {
        let earlier = step.earlier().map(|step| format!("{0}.path = \"../{0}\"\n", step.name));
        let manifest = format!(
            "[package]\nname = {:?}\nedition = \"2024\"\n[lib]\ntest = false\ndoctest = false\n[dependencies]\n{}",
            step.name,
            earlier.collect::<String>()
        );
        write(&workspace.join(step.name).join("Cargo.toml"), &manifest);
        write(
            &workspace.join(step.name).join("tests/one.rs"),
            &format!("#[test] fn one() {{ {test} }}"),
        );
    }
    let test = |student: &Path| {
        for step in &STEPS[..TESTS.len()] {
            let _ = fs::remove_dir_all(workspace.join(step.name).join("src"));
            let copy =
                format!("cp -R {} {}", step.source_folder(), workspace.join(step.name).display());
            meter::run(student, &copy);
        }
        meter::attempt(workspace, "cargo test --no-fail-fast").0
    };
    let students: Vec<_> =
        fs::read_dir(class).unwrap().map(|entry| entry.unwrap().path()).collect();
    test(students.last().unwrap());
    students.iter().map(|student| test(student)).fold(Cost::default(), Cost::plus)
}
