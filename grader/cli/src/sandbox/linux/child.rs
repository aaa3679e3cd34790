//! What a child does to itself between `fork` and `exec`. Other threads may have held locks at
//! the fork, so nothing that runs there may allocate or lock.

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;

use queens_runner::Role;
use rustix::process::{Resource, getrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::errno::checked;
use super::filter::Filter;
use super::jail::Cell;
use super::kill_pipe::KillPipe;
use super::{limits, supervisor};

/// How a child gives up the files that it was not granted.
pub enum FileAccess {
    Ruleset(OwnedFd),
    Jail(Cell),
}

pub struct ChildSetup {
    pub role: Role,
    pub access: FileAccess,
    /// How many threads and processes its user may have.
    pub most_tasks: Option<u64>,
    pub kill_pipe: KillPipe,
    /// The filter that refers calls to a supervisor, and the way to that supervisor.
    pub meter: Option<(Filter, UnixStream)>,
}

impl ChildSetup {
    pub fn spawn(self, command: &mut Command, mut filter: Filter) -> io::Result<Child> {
        // A command keeps its hooks for good. With a weak reference this one holds no descriptor
        // open afterwards, and stands aside for the new hook if the command is spawned again.
        let confinement = Arc::new(self);
        let weak = Arc::downgrade(&confinement);
        let hook = move || weak.upgrade().map_or(Ok(()), |this| this.enter(&mut filter));
        // SAFETY: the hook makes system calls and changes its own memory, and nothing else.
        unsafe { command.process_group(0).pre_exec(hook) }.spawn()
    }

    fn enter(&self, filter: &mut Filter) -> io::Result<()> {
        close_inherited_descriptors_on_exec();
        self.kill_pipe.attach()?;
        set_no_new_privs(true)?;
        match &self.access {
            FileAccess::Ruleset(ruleset) => {
                // SAFETY: the call takes an open descriptor and no pointer.
                checked(unsafe {
                    libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
                })?;
            }
            FileAccess::Jail(cell) => cell.enter()?,
        }
        // With no new privileges, not even root gets these back from `exec`.
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        if let Some((meter, socket)) = &self.meter {
            supervisor::send_listener(socket, meter.install_with_listener()?.as_fd())?;
        }
        limits::apply(self.role)?;
        self.most_tasks.map_or(Ok(()), |most| limits::lower(Resource::Nproc, most))?;
        filter.install_for_this_process()
    }
}

/// Not closed at once: the standard library reports a failed `exec` through one of them.
fn close_inherited_descriptors_on_exec() {
    // SAFETY: the call takes no pointer, and only sets a flag.
    let marked =
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    if marked != 0 {
        // Before Linux 5.11.
        let end = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX).min(1 << 16);
        for descriptor in 3..end as i32 {
            // SAFETY: as above. A number that is not open gives an error.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
}
