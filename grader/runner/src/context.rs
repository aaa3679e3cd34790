//! Where and how untrusted code is built and run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs, io};

use tempfile::TempDir;

use crate::budget::{Budget, Limits};
use crate::crash::Crash;
use crate::launch::{Grant, Launcher, Role, Unconfined};
use crate::process::{Process, Start};
use crate::watch::Allowance;

const MESSAGE_BYTES: usize = 1 << 20;
const COMPILER_CPU: Duration = Duration::from_secs(20);
/// A compiler sleeps while its linker works.
const COMPILER_SLEEP: Duration = Duration::from_secs(50);
/// More than any ordinary build writes.
const SPARE_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct BuildContext {
    pub launcher: Arc<dyn Launcher>,
    pub limits: Limits,
    /// Once this is set, work in progress ends with `io::ErrorKind::Interrupted`.
    pub cancel: Arc<AtomicBool>,
    /// Holds the scratch folders and the kept libraries. Other contexts may share it.
    pub folder: PathBuf,
}

/// Why a compiler made nothing.
pub enum CompilerFailure {
    /// It said this.
    Refused(String),
    /// We stopped it. This says why, as an error of its own would.
    OverLimit(&'static str),
}

impl BuildContext {
    /// For one's own code.
    pub fn unconfined(folder: &Path) -> BuildContext {
        let (launcher, limits) = (Arc::new(Unconfined), Limits::default());
        BuildContext { launcher, limits, cancel: Arc::default(), folder: folder.into() }
    }

    /// A new empty folder, removed when it is dropped.
    pub fn scratch(&self) -> io::Result<TempDir> {
        fs::create_dir_all(&self.folder)?;
        tempfile::tempdir_in(std::path::absolute(&self.folder)?)
    }

    /// Runs a compiler in `folder`, and gives what it said. It is charged to the budget, but only its own limits stop it,
    /// so that its verdict does not depend on what ran before.
    pub fn compile(
        &self,
        command: Command,
        read: &[PathBuf],
        folder: &Path,
        budget: &Budget,
    ) -> io::Result<Result<String, CompilerFailure>> {
        let memory_bytes = self.limits.compiler_memory_mb << 20;
        let own_budget = Budget::for_compiler();
        let start = Start {
            launcher: &*self.launcher,
            grant: Grant { role: Role::Compile, read, scratch: folder },
            cancel: &self.cancel,
            budget: &own_budget,
            allowance: Allowance { cpu: COMPILER_CPU, sleep: COMPILER_SLEEP, memory_bytes },
            questions: 0,
            kept_bytes: MESSAGE_BYTES,
        };
        let (crash, printed) = Process::start(command, start)?.run_to_end()?;
        budget.charge(own_budget.spent(), Duration::ZERO);
        Ok(Err(match crash {
            Crash::Exited(0) => return Ok(Ok(printed.head())),
            Crash::OutOfMemory => {
                CompilerFailure::OverLimit("error: compiling this code took too much memory")
            }
            _ if crash.is_slow() => {
                CompilerFailure::OverLimit("error: compiling this code took too long")
            }
            _ => CompilerFailure::Refused(printed.head()),
        }))
    }

    /// Fails unless the disk has room for a build.
    pub fn prove_room(&self) -> io::Result<()> {
        fs::write(self.scratch()?.path().join("room"), vec![1; SPARE_BYTES])
    }
}

/// The outcome of `attempt`. One that the machine may have caused counts only if it comes twice,
/// and `prove` shows each time that the machine is sound. No message is read for this, so no code
/// can pose as a fault of the machine.
pub fn confirm<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    is_doubtful: impl Fn(&T) -> bool,
    prove: impl Fn() -> io::Result<()>,
) -> io::Result<T> {
    let mut proven = || {
        let outcome = attempt()?;
        if is_doubtful(&outcome) { prove().map(|()| outcome) } else { Ok(outcome) }
    };
    let first = proven()?;
    if is_doubtful(&first) { proven() } else { Ok(first) }
}

/// A command that sees none of our variables, so that code behaves alike for everyone.
pub(crate) fn bare_command(program: &Path, scratch: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", "/usr/bin:/bin").env("TMPDIR", scratch);
    if cfg!(windows) {
        command.env("TMP", scratch).envs(env::var_os("SystemRoot").map(|it| ("SystemRoot", it)));
    }
    command
}
