//! The test that feedback offers for pasting fails on the wrong program, and passes on the right one.
//!
//! All of them go into one program, in which each step is a module.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use queens_checks::report::test_function;
use queens_checks::step::Step;
use queens_checks::verdict::Verdict;
use queens_runner::Toolchain;
use queens_xtask::samples::Sample;

/// The sample's steps up to `last`. Those that the reference has compiled already are borrowed.
fn modules(sample: &Sample, last: u8, reference: Option<&Sample>) -> String {
    let mut is_shared = reference.is_some();
    let module = |(number, sources): (&u8, &queens_checks::step::Sources)| {
        let name = queens_checks::steps::numbered(*number).unwrap().crate_name();
        is_shared &= reference.is_some_and(|reference| reference.steps[number] == *sources);
        match is_shared {
            true => format!("pub use crate::right::{name};\n"),
            false => format!("pub mod {name} {{\n{}\nuse super::*;\n}}\n", sources["lib.rs"]),
        }
    };
    sample.steps.range(..=last).map(module).collect()
}

/// The test, beside what the step's `tests/examples.rs` has that needs no outside crate.
fn examples(name: &str, step: &Step, body: &str) -> String {
    let (_, text) = step
        .starter(&queens_checks::scheme::Scheme::new(queens_checks::steps::STEPS))
        .into_iter()
        .find(|(path, _)| *path == "tests/examples.rs")
        .unwrap();
    let imports: String = text.lines().filter(|line| line.starts_with("use step")).collect();
    let is_helper =
        |item: &&str| item.lines().any(|line| line.starts_with("fn ")) && !item.contains("#[test]");
    let helpers = text.split("\n\n").filter(is_helper).filter(|item| !item.contains("Command"));
    let (helpers, test) = (helpers.collect::<Vec<_>>().join("\n"), test_function(body));
    format!("mod {name} {{\nuse super::*;\n{imports}\n{helpers}\n{test}\n}}\n")
}

#[test]
fn a_pasted_test_fails_on_the_wrong_program_and_passes_on_the_reference() {
    let mut reference = Sample::solutions();
    let alone = queens_checks::steps::STEPS.iter().filter(|step| step.previous.is_none());
    reference
        .steps
        .extend(alone.map(|step| (step.number, queens_grader::embedded::reference(step))));
    let (mut right, mut wrong) = (modules(&reference, u8::MAX, None), String::new());
    let (mut kinds, mut failing) = (BTreeSet::new(), Vec::new());
    for (index, (sample, flaw, judgement)) in super::flaws().enumerate() {
        let Verdict::Failed(failure) = &judgement.verdict else { continue };
        let step = queens_checks::steps::numbered(flaw.step).unwrap();
        // The other extras' tests rest on more of their examples than is gathered here.
        if step.is_extra && step.previous.is_some() {
            continue;
        }
        right += &examples(&format!("case{index}"), step, &failure.exhibit.test);
        let is_plain = sample.steps.values().all(|sources| sources.len() == 1);
        if is_plain && !judgement.has_hung && kinds.insert((flaw.step, &flaw.mistake)) {
            let steps = modules(sample, flaw.step, Some(&reference));
            let test = examples("pasted", step, &failure.exhibit.test);
            wrong += &format!("mod wrong{index} {{\n{steps}{test}}}\n");
            failing.push((&sample.name, format!("wrong{index}::pasted::case_")));
        }
    }
    assert!(failing.len() >= 30);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("all.rs"), format!("mod right {{\n{right}}}\n{wrong}")).unwrap();
    let built = Command::new(Toolchain::find().unwrap().rustc())
        .args(["--test", "--edition=2024", "-Awarnings", "all.rs"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let run = |filter: &str| {
        let mut tests = Command::new(folder.path().join(format!("all{EXE_SUFFIX}")));
        let output = tests.arg(filter).env("RUST_BACKTRACE", "0").output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    };
    let output = run("right::");
    assert!(output.contains("test result: ok") && output.contains("case_"), "{output}");
    for (sample, test) in failing {
        // Each runs alone, since some end the whole program.
        let output = run(&test);
        assert!(output.contains("running 1 test") && !output.contains("result: ok"), "{sample}");
    }
}
