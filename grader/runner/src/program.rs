//! A built program, and starting it.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use crate::budget::Budget;
use crate::context::{BuildContext, bare_command};
use crate::crash::Crash;
use crate::launch::{Grant, Role};
use crate::output::Printed;
use crate::process::{Process, Start};
use crate::protocol::{INPUT_FILE, TRACE_VARIABLE};
use crate::watch::Allowance;

const SLEEP: Duration = Duration::from_secs(3);

/// A folder to build a program in, and then the program. Both are removed when this is dropped.
pub struct Program {
    context: BuildContext,
    folder: TempDir,
    /// The folder of the shared libraries that it needs.
    pub(crate) shared_libraries: Option<PathBuf>,
    /// Whether its panics come with a backtrace.
    pub(crate) traces_panics: bool,
}

impl Program {
    pub fn new(context: &BuildContext) -> io::Result<Program> {
        let (context, folder) = (context.clone(), context.scratch()?);
        Ok(Program { context, folder, shared_libraries: None, traces_panics: false })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Where the compiler must put it.
    pub fn path(&self) -> PathBuf {
        self.folder().join(format!("program{EXE_SUFFIX}"))
    }

    /// Runs it once, with `input` in its [`INPUT_FILE`]. Gives how it stopped, and what it printed.
    pub fn run(
        &self,
        input: &str,
        cpu: Duration,
        kept_bytes: usize,
        budget: &Budget,
    ) -> io::Result<(Crash, Printed)> {
        let (process, _scratch) = self.start(input, cpu, (0, kept_bytes), budget)?;
        process.run_to_end()
    }

    /// The child, and its working folder.
    pub(crate) fn start<'a>(
        &'a self,
        input: &str,
        cpu: Duration,
        (questions, kept_bytes): (usize, usize),
        budget: &'a Budget,
    ) -> io::Result<(Process<'a>, TempDir)> {
        let scratch = self.context.scratch()?;
        fs::write(scratch.path().join(INPUT_FILE), input)?;
        let mut command = bare_command(&self.path(), scratch.path());
        command.envs(self.shared_libraries.iter().map(|folder| ("LD_LIBRARY_PATH", folder)));
        command.envs(self.traces_panics.then_some((TRACE_VARIABLE, "1")));
        let read: Vec<PathBuf> =
            self.shared_libraries.iter().cloned().chain([self.path()]).collect();
        let start = Start {
            launcher: &*self.context.launcher,
            grant: Grant { role: Role::Run, read: &read, scratch: scratch.path() },
            cancel: &self.context.cancel,
            budget,
            allowance: self.allowance(cpu),
            questions,
            kept_bytes,
        };
        Ok((Process::start(command, start)?, scratch))
    }

    pub(crate) fn allowance(&self, cpu: Duration) -> Allowance {
        let limits = self.context.limits;
        Allowance {
            cpu: cpu.mul_f64(limits.time_factor),
            sleep: SLEEP.mul_f64(limits.time_factor.max(1.0)),
            memory_bytes: limits.memory_mb << 20,
        }
    }
}
