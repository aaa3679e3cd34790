//! The sandbox on Linux: Landlock or a separate user for files, seccomp for system calls, and
//! resource limits.

#![allow(unsafe_code, reason = "confinement happens between fork and exec, in raw system calls")]

mod child;
mod errno;
mod filter;
mod kill_pipe;
mod limits;
mod paths;
mod quota;
mod supervisor;
mod syscalls;
mod user;

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::process::{Child, Command};

use queens_runner::{Grant, Launcher, Role};

use self::child::{ChildSetup, FileAccess};
use self::filter::Filter;
use self::kill_pipe::KillPipe;
use self::paths::SystemPaths;
use self::quota::Quota;
use self::supervisor::Supervisor;
use self::user::Users;
use crate::sandbox::unavailable::Unavailable;

/// Starts confined processes. Make one and share it: its filters are built once.
pub struct Sandbox {
    files: FileGuard,
    compile: Filter,
    run: Filter,
    /// Refers to a supervisor the calls that count against a [`Quota`].
    meter: Filter,
    /// Keeps free the descriptor number at which each child holds its kill pipe.
    kill_pipe_slot: OwnedFd,
}

enum FileGuard {
    Landlock(SystemPaths),
    SeparateUser(Users),
}

impl Sandbox {
    /// The usual sandbox, for an ordinary user or root.
    pub fn detect() -> Result<Self, Unavailable> {
        Self::tried(FileGuard::Landlock(SystemPaths::open()?), &std::env::temp_dir())
    }

    /// The sandbox for root in a throwaway container without Landlock: each process runs as an
    /// unprivileged user, so file permissions are what keeps it out.
    ///
    /// `work` is a folder of our own that holds every scratch folder. Beneath it a process reads
    /// only what it is granted: this sets the umask, so that all we write from now on is private.
    /// Elsewhere it reads what everyone may read, which must include the toolchain.
    pub fn separate_user(work: &Path) -> Result<Self, Unavailable> {
        Self::tried(FileGuard::SeparateUser(Users::within(work)?), work)
    }

    fn tried(files: FileGuard, temp: &Path) -> Result<Self, Unavailable> {
        Self::new(files)
            .and_then(|sandbox| sandbox.try_out(temp).map(|()| sandbox))
            .map_err(|error| Unavailable::because(format!("a trial of it failed with \"{error}\"")))
    }

    fn new(files: FileGuard) -> io::Result<Self> {
        let kill_pipe_slot = kill_pipe::reserve_slot()?;
        let slot = kill_pipe_slot.as_raw_fd();
        Ok(Self {
            files,
            compile: Filter::allowing(syscalls::allowed(Role::Compile, slot))?,
            run: Filter::allowing(syscalls::allowed(Role::Run, slot))?,
            meter: Filter::referring(syscalls::metered())?,
            kill_pipe_slot,
        })
    }

    /// A container may refuse any step. Only a child that took them all finds its program missing.
    fn try_out(&self, temp: &Path) -> io::Result<()> {
        let scratch = tempfile::tempdir_in(temp)?;
        let grant = Grant { role: Role::Run, read: &[], scratch: scratch.path() };
        match self.spawn(&mut Command::new(scratch.path().join("missing")), grant) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome.map(drop),
        }
    }
}

impl Launcher for Sandbox {
    fn spawn(&self, command: &mut Command, grant: Grant<'_>) -> io::Result<Child> {
        keep_only_explicit_variables(command, grant.scratch);
        let access = match &self.files {
            FileGuard::Landlock(system) => FileAccess::Ruleset(system.ruleset(grant)?),
            FileGuard::SeparateUser(users) => FileAccess::User(users.admit(grant)?),
        };
        // A compiler runs no student code, and a separate user has the kernel's own thread limit.
        let metered = grant.role == Role::Run && matches!(access, FileAccess::Ruleset(_));
        let quota = metered.then(|| Quota::new(grant.scratch));

        let (kill_pipe, held_end) = KillPipe::new(self.kill_pipe_slot.as_raw_fd())?;
        let (supervisor, to_supervisor) = Supervisor::new(held_end, quota)?;
        supervisor.start()?;
        let filter = match grant.role {
            Role::Compile => &self.compile,
            Role::Run => &self.run,
        };
        let meter = to_supervisor.map(|socket| (self.meter.clone(), socket));
        ChildSetup { role: grant.role, access, kill_pipe, meter }.spawn(command, filter.clone())
    }
}

fn keep_only_explicit_variables(command: &mut Command, scratch: &Path) {
    let explicit: Vec<(OsString, OsString)> =
        command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into()))).collect();
    command.env_clear().env("PATH", "/usr/bin:/bin").env("TMPDIR", scratch).envs(explicit);
}
