//! Running a built program once, and keeping what it printed however it ends.

use std::process::Command;
use std::time::Duration;
use std::{fmt, fs, io};

use queens_checks::build::Workshop;
use queens_checks::launch::{Grant, Role};
use queens_checks::run::process::{Allowance, Process, Stop};

use super::compiler::{Cc, Program};

/// What `prelude.c` makes the program's standard input.
pub(super) const INPUT_FILE: &str = "input.txt";
/// Room for trying all 8^8 boards without optimization.
const CPU: Duration = Duration::from_secs(10);
const IDLE: Duration = Duration::from_secs(3);
pub(super) const KEPT_MB: usize = 4;

pub(super) struct Outcome {
    /// The start of the standard output.
    pub text: String,
    /// Whether there was more.
    pub is_cut: bool,
    pub mishap: Option<Mishap>,
}

/// Any end but an exit. No exit code is one, since `void main` returns whatever comes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mishap {
    Crashed,
    OutOfTime(Duration),
    OutOfMemory(u64),
    Waiting,
}

pub(super) fn run(workshop: &Workshop<Cc>, program: &Program) -> io::Result<Outcome> {
    let (scratch, limits) = (workshop.scratch()?, workshop.limits);
    fs::write(scratch.path().join(INPUT_FILE), "8\n")?;
    let grant = Grant { role: Role::Run, read: &[program.path()], scratch: scratch.path() };
    let (command, kept) = (Command::new(program.path()), (0, KEPT_MB << 20));
    let mut process = Process::start(command, (workshop.launcher, grant), workshop.cancel, kept)?;
    let allowance = Allowance {
        cpu: CPU.mul_f64(limits.time_factor),
        idle: IDLE.mul_f64(limits.time_factor.max(1.0)),
        memory_bytes: limits.memory_bytes(),
    };
    // The prelude closes the channel for answers, so this waits for the program's end.
    let mishap = match process.next_line(allowance)? {
        Err(Stop::Ended(status)) if status.code().is_some() => None,
        Err(Stop::OutOfTime) => Some(Mishap::OutOfTime(allowance.cpu)),
        Err(Stop::OutOfMemory) => Some(Mishap::OutOfMemory(limits.memory_mb)),
        Err(Stop::Waiting) => Some(Mishap::Waiting),
        _ => Some(Mishap::Crashed),
    };
    let lost = || io::Error::other("a program's output could not be collected");
    let printed = process.finish().pop().ok_or_else(lost)?;
    let text = printed.head();
    // Windows' C library turns each newline into two characters.
    let text = if cfg!(windows) { text.replace("\r\n", "\n") } else { text };
    Ok(Outcome { text, is_cut: printed.is_cut(), mishap })
}

impl Mishap {
    /// Its entry in `mistakes.md`.
    pub(super) fn id(self) -> &'static str {
        match self {
            Mishap::Crashed => "c-crashes",
            Mishap::OutOfTime(_) => "c-never-ends",
            Mishap::OutOfMemory(_) => "c-memory",
            Mishap::Waiting => "c-waits",
        }
    }
}

/// What the program did, to follow its name.
impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mishap::Crashed => f.write_str("crashed"),
            Mishap::OutOfTime(cpu) => {
                write!(f, "was stopped after {} s of CPU time", cpu.as_secs_f32())
            }
            Mishap::OutOfMemory(mb) => write!(f, "wanted over {mb} MB of memory"),
            Mishap::Waiting => f.write_str("waited until it was stopped"),
        }
    }
}
