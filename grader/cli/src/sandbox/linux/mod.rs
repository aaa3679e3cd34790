//! The sandbox on Linux: Landlock or a jail for files, seccomp for system calls, and resource limits.

#![allow(unsafe_code, reason = "confinement happens between fork and exec, in raw system calls")]

mod cc;
mod child;
mod errno;
mod filter;
mod jail;
mod kill_pipe;
mod limits;
mod paths;
mod quota;
mod supervisor;
mod syscalls;
mod trial;
mod user;

use std::ffi::OsString;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{fs, io};

use queens_runner::{Grant, Launcher, Role};
use rustix::process::geteuid;

use self::child::{ChildSetup, FileAccess};
use self::filter::Filter;
use self::jail::Jail;
use self::kill_pipe::KillPipe;
use self::paths::SystemPaths;
use self::quota::Quota;
use self::supervisor::Supervisor;
use self::trial::Trial;
use crate::sandbox::unavailable::Unavailable;

/// For its jemalloc. A call is short, so it takes memory in large pages and gives none back.
const RUSTC_ALLOCATOR: &str = "narenas:1,dirty_decay_ms:-1,thp:always";

/// Starts confined processes. Make one and share it: its filters are built once.
pub struct Sandbox {
    work: PathBuf,
    files: FileGuard,
    compile: Filter,
    run: Filter,
    /// Refers a program's new threads and files to its supervisor, where the host allows that.
    meter: Option<Filter>,
    /// Keeps free the descriptor number at which each child holds its kill pipe.
    kill_pipe_slot: OwnedFd,
}

enum FileGuard {
    Landlock(SystemPaths),
    Jail(Jail),
}

impl Sandbox {
    /// The first sandbox that proves itself here. It keeps its files in `folder`, which is empty
    /// and closed to others.
    pub fn open(folder: &Path) -> Result<Self, Unavailable> {
        let failed = |error: io::Error| Unavailable::because(error.to_string());
        let folder = folder.canonicalize().map_err(failed)?;
        let trial = Trial::build(&folder).map_err(failed)?;
        let is_root = geteuid().is_root();
        let with_landlock = || {
            let (files, work) = (SystemPaths::open(&folder)?, folder.join("work"));
            fs::create_dir_all(&work)?;
            // Without a meter only the kernel bounds threads, and it exempts root.
            Self::proved(&work, FileGuard::Landlock(files), is_root, &trial)
        };
        let in_jail = || {
            let work = folder.join("jailed-work");
            let jail = Jail::build(&folder.join("jail"), &work)?;
            Self::proved(&work, FileGuard::Jail(jail), false, &trial)
        };
        match with_landlock() {
            Err(first) if is_root => in_jail()
                .map_err(|error| Unavailable::because(format!("{first}, and in a jail {error}"))),
            outcome => outcome.map_err(failed),
        }
    }

    /// The folder that must hold every scratch folder.
    pub fn work_folder(&self) -> &Path {
        &self.work
    }

    fn new(work: &Path, files: FileGuard, has_meter: bool) -> io::Result<Self> {
        let kill_pipe_slot = kill_pipe::reserve_slot()?;
        let allowed =
            |role| Filter::allowing(syscalls::allowed(role, kill_pipe_slot.as_raw_fd(), has_meter));
        Ok(Self {
            work: work.into(),
            files,
            compile: allowed(Role::Compile)?,
            run: allowed(Role::Run)?,
            meter: has_meter.then(|| Filter::referring(syscalls::metered())).transpose()?,
            kill_pipe_slot,
        })
    }

    /// With a meter if that passes the trial, and else without one.
    fn proved(work: &Path, files: FileGuard, needs_meter: bool, trial: &Trial) -> io::Result<Self> {
        let metered = Self::new(work, files, true)?;
        match trial.run(&metered, work) {
            Err(_) if !needs_meter => {
                let unmetered = Self::new(work, metered.files, false)?;
                trial.run(&unmetered, work).map(|()| unmetered)
            }
            outcome => outcome.map(|()| metered),
        }
    }
}

impl Launcher for Sandbox {
    fn spawn(&self, command: &mut Command, grant: Grant<'_>) -> io::Result<Child> {
        keep_only_explicit_variables(command, grant.scratch);
        command.envs((grant.role == Role::Compile).then_some(("MALLOC_CONF", RUSTC_ALLOCATOR)));
        // A compiler runs no student code, so it is not counted.
        let (filter, is_counted) = match grant.role {
            Role::Compile => (&self.compile, false),
            Role::Run => (&self.run, true),
        };
        let meter = self.meter.as_ref().filter(|_| is_counted);
        let (access, most_tasks) = match &self.files {
            FileGuard::Landlock(system) => {
                let most_tasks = (is_counted && meter.is_none()).then(limits::room_for_tasks);
                (FileAccess::Ruleset(system.admit(command, grant)?), most_tasks)
            }
            FileGuard::Jail(jail) => {
                (FileAccess::Jail(jail.admit(command, grant)?), Some(limits::THREADS))
            }
        };

        let (kill_pipe, held_end) = KillPipe::new(self.kill_pipe_slot.as_raw_fd())?;
        let (supervisor, quota) =
            (Supervisor::new(held_end), is_counted.then(|| Quota::new(grant.scratch)));
        let setup = |meter| ChildSetup { role: grant.role, access, most_tasks, kill_pipe, meter };
        match (meter, quota) {
            (Some(meter), Some(quota)) => setup(Some((meter.clone(), supervisor.meter(quota)?)))
                .spawn(command, filter.clone()),
            (_, quota) => {
                let child = setup(None).spawn(command, filter.clone())?;
                supervisor.watch(quota.map(|quota| (child.id(), quota))).map(|()| child)
            }
        }
    }
}

fn keep_only_explicit_variables(command: &mut Command, scratch: &Path) {
    let explicit: Vec<(OsString, OsString)> =
        command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into()))).collect();
    command.env_clear().env("PATH", "/usr/bin:/bin").env("TMPDIR", scratch).envs(explicit);
}
