//! Ways to drive the program.

#[cfg(unix)]
pub mod pty;
pub mod student;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_queens");

/// The program with its output piped, in a locale that is the same everywhere.
pub fn queens(args: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.args(args).env("LC_ALL", "C");
    command
}

/// What a command prints when it succeeds.
pub fn output_of(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}
