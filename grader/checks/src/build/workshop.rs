//! Everything that building and running student code needs, and the one way rustc is called.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::toolchain::{LINKS_DYNAMICALLY, Toolchain};
use crate::launch::{Grant, Launcher, Role};
use crate::run::Printed;
use crate::run::process::{Allowance, Process, Stop};

const PROBE: &str = include_str!("../run/probe.rs");
const MESSAGE_BYTES: usize = 16 << 10;
const COMPILER_CPU: Duration = Duration::from_secs(20);
const COMPILER_IDLE: Duration = Duration::from_secs(60);
/// What cargo's `dev` profile means, less the parts that change no verdict.
const FLAGS: [&str; 7] = [
    "--edition=2024",
    "--color=never",
    "-Awarnings",
    "-Cdebug-assertions=on",
    "-Coverflow-checks=on",
    "-Cembed-bitcode=no",
    "-Ccodegen-units=1",
];

/// The limits that an instructor may change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Multiplies every check's CPU time.
    pub time_factor: f64,
    pub memory_mb: u64,
    pub compiler_memory_mb: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time_factor: 1.0, memory_mb: 512, compiler_memory_mb: 1536 }
    }
}

impl Limits {
    pub fn memory_bytes(self) -> u64 {
        self.memory_mb << 20
    }
}

/// `T` is the compiler: rustc, unless the grader brings another.
pub struct Workshop<'a, T = Toolchain> {
    pub toolchain: &'a T,
    pub launcher: &'a dyn Launcher,
    pub limits: Limits,
    /// Once this is set, work in progress ends with `io::ErrorKind::Interrupted`.
    pub cancel: &'a AtomicBool,
    folder: PathBuf,
    probe: Mutex<Option<PathBuf>>,
}

impl<'a, T> Workshop<'a, T> {
    /// A workshop that keeps its files in `folder`, which other workshops may share.
    pub fn new(toolchain: &'a T, launcher: &'a dyn Launcher, folder: &Path) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let (limits, folder) = (Limits::default(), folder.to_owned());
        Workshop { toolchain, launcher, limits, cancel: &NEVER, folder, probe: Mutex::new(None) }
    }

    pub fn within(self, limits: Limits) -> Self {
        Workshop { limits, ..self }
    }

    /// A new empty folder, removed when it is dropped.
    pub fn scratch(&self) -> io::Result<TempDir> {
        fs::create_dir_all(&self.folder)?;
        tempfile::tempdir_in(std::path::absolute(&self.folder)?)
    }

    /// Runs a compiler in `folder`. The inner error is what it said in refusing.
    pub fn compile(
        &self,
        command: Command,
        read: &[PathBuf],
        folder: &Path,
    ) -> io::Result<Result<(), String>> {
        let grant = Grant { role: Role::Compile, read, scratch: folder };
        let mut process =
            Process::start(command, (self.launcher, grant), self.cancel, (0, MESSAGE_BYTES))?;
        let memory_bytes = self.limits.compiler_memory_mb << 20;
        let allowance = Allowance { cpu: COMPILER_CPU, idle: COMPILER_IDLE, memory_bytes };
        let stop = loop {
            if let Err(stop) = process.next_line(allowance)? {
                break stop;
            }
        };
        Ok(Err(match stop {
            Stop::Ended(status) if status.success() => return Ok(Ok(())),
            Stop::Ended(_) => process.finish().first().map(Printed::head).unwrap_or_default(),
            Stop::OutOfMemory => "error: compiling this code took too much memory".into(),
            _ => "error: compiling this code took too long".into(),
        }))
    }
}

impl Workshop<'_> {
    /// Calls rustc in `folder` for a library.
    pub(super) fn library(&self, folder: &Path, args: &[String]) -> io::Result<Result<(), String>> {
        let mut command = self.rustc();
        command.arg("--crate-type=rlib").args(args);
        self.compile(command, &self.toolchain.own_files(), folder)
    }

    /// Calls rustc in `folder` for a program that uses the probe.
    pub(super) fn program(&self, folder: &Path, args: &[String]) -> io::Result<Result<(), String>> {
        let probe = self.probe()?;
        let mut named = OsString::from("--extern=queens_probe=");
        named.push(&probe);
        let mut command = self.rustc();
        command.arg(named).args(args).args(LINKS_DYNAMICALLY.then_some("-Cprefer-dynamic"));
        self.compile(command, &[self.toolchain.own_files(), vec![probe]].concat(), folder)
    }

    /// Fails unless a program of our own builds. It tells a broken machine from broken code.
    pub(super) fn prove_toolchain(&self) -> io::Result<()> {
        let folder = self.scratch()?;
        fs::write(folder.path().join("main.rs"), "fn main() { queens_probe::serve(&[]) }")?;
        self.program(folder.path(), &["main.rs".into()])?.map_err(broken_toolchain)
    }

    /// Changes with the toolchain, and with what we give it.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (PROBE, FLAGS, self.toolchain.identity()).hash(&mut hasher);
        hasher.finish()
    }

    /// The path of a file that outlives one build.
    pub(super) fn kept(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    fn rustc(&self) -> Command {
        let mut command = Command::new(self.toolchain.rustc());
        command.args(FLAGS);
        command
    }

    /// The probe as a library, compiled once for each toolchain.
    fn probe(&self) -> io::Result<PathBuf> {
        let mut known = self.probe.lock().expect("nothing panics under this lock");
        if let Some(path) = &*known {
            return Ok(path.clone());
        }
        let path = self.kept(&format!("libqueens_probe-{:016x}.rlib", self.fingerprint()));
        let path = std::path::absolute(path)?;
        if !path.is_file() {
            let (folder, staging) = (self.scratch()?, self.scratch()?);
            fs::write(folder.path().join("queens_probe.rs"), PROBE)?;
            let args = ["queens_probe.rs".into(), "-Copt-level=1".into()];
            self.library(folder.path(), &args)?.map_err(broken_toolchain)?;
            // Copied, so that the file is ours whoever the compiler ran as.
            fs::copy(folder.path().join("libqueens_probe.rlib"), staging.path().join("copy"))?;
            fs::rename(staging.path().join("copy"), &path)?;
        }
        Ok(known.insert(path).clone())
    }
}

fn broken_toolchain(messages: String) -> io::Error {
    io::Error::other(format!("rustc cannot build a program on this machine:\n{messages}"))
}
