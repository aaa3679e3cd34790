//! Running a built program once, and keeping what it printed however it ends.

use std::io;
use std::time::Duration;

use queens_runner::{Budget, Crash, Limits, Program};

/// Room for trying all 8^8 boards without optimization.
const CPU: Duration = Duration::from_secs(10);
pub(super) const KEPT_MB: usize = 4;

pub(super) struct Outcome {
    /// The start of the standard output.
    pub text: String,
    /// Whether there was more.
    pub is_cut: bool,
    /// Any end but an exit. No exit code is one, since `void main` returns whatever comes.
    pub crash: Option<Crash>,
    memory_mb: u64,
}

pub(super) fn run(program: &Program, limits: Limits) -> io::Result<Outcome> {
    let (end, printed) = program.run("8\n", CPU, KEPT_MB << 20, &Budget::new(limits))?;
    let text = printed.head();
    // Windows' C library turns each newline into two characters.
    let text = if cfg!(windows) { text.replace("\r\n", "\n") } else { text };
    let crash = Some(end).filter(|end| !matches!(end, Crash::Exited(_)));
    Ok(Outcome { text, is_cut: printed.is_cut(), crash, memory_mb: limits.memory_mb })
}

impl Outcome {
    /// What the program did, to follow its name, and the entry for that in `mistakes.md`.
    pub(super) fn describe_crash(&self) -> Option<(String, &'static str)> {
        let memory_mb = self.memory_mb;
        Some(match self.crash? {
            Crash::OutOfTime(cpu) => {
                (format!("was stopped after {} s of CPU time", cpu.as_secs_f32()), "c-never-ends")
            }
            Crash::OutOfMemory => (format!("wanted over {memory_mb} MB of memory"), "c-memory"),
            Crash::Waiting | Crash::OverBudget => ("waited until it was stopped".into(), "c-waits"),
            _ => ("crashed".into(), "c-crashes"),
        })
    }
}
