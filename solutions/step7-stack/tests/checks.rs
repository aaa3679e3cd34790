//! Runs this step's graded checks: the same ones that your instructor's grader runs.

fn main() -> std::process::ExitCode {
    queens_checks::cargo_test(env!("CARGO_MANIFEST_DIR"), env!("CARGO_TARGET_TMPDIR"))
}
