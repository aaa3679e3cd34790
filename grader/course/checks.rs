//! Runs a step's graded checks: the same ones that your instructor's grader runs.

#[test]
fn checks() -> std::process::ExitCode {
    queens_checks::cargo_test::run(env!("CARGO_MANIFEST_DIR"), env!("CARGO_TARGET_TMPDIR"))
}
