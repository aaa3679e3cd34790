//! The names of the mistakes in whole programs, each in a style of its own.

use pretty_assertions::assert_eq;
use queens_xtask::samples;

use crate::class::Class;

/// The programs whose name is not their label, in order. Each sentence shown was read against its
/// program, and is true of it. Any other difference may be a false diagnosis.
const NAMED_OTHERWISE: [&str; 3] = [
    "3-greedy-on-a-copy: gives-up",
    "3-skips-to-the-same-row: ignores-given",
    "4-collects-without-remove: no-second-try",
];

/// These run into time limits, and cost more than all the rest. `QUEENS_FUZZ=2` grades them too.
const SLOW: [&str; 5] = [
    "3-iterative-retries-same-square",
    "4-any-square-in-any-order",
    "4-filters-afterwards",
    "4-marks-below-wiped",
    "4-permutations-of-a-new-board",
];

#[test]
fn whole_programs_are_never_named_wrongly() {
    let mut programs = samples::programs();
    programs
        .retain(|program| crate::property::fuzz_rounds(1) > 1 || !SLOW.contains(&&*program.name));
    let class = Class::new();
    for program in &mut programs {
        let wrong_step = program.flaw.as_ref().unwrap().step;
        program.steps.retain(|step, _| *step == wrong_step);
        program.write(&class.path("class").join(&program.name));
    }
    class.grade(&[]).success();

    let rows = class.results().students;
    let mut otherwise = Vec::new();
    for program in &programs {
        let flaw = program.flaw.as_ref().unwrap();
        let row = rows.iter().find(|row| row.student.id.as_ref() == program.name).unwrap();
        let step = row.steps.iter().find(|step| step.judged.number == flaw.step).unwrap();
        let judgement = &step.judged.judgement;
        assert!(judgement.checks.iter().any(|check| !check.passed), "{} passes", program.name);
        let named = judgement.mistake().map(|mistake| mistake.id.as_str());
        if named != flaw.mistake.as_deref() {
            otherwise.push(format!("{}: {}", program.name, named.unwrap_or("none")));
        }
    }
    otherwise.sort();
    assert_eq!(otherwise, NAMED_OTHERWISE);
}
