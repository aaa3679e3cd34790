//! Ends a child's whole process group when the grader ends, however it ends.
//!
//! The child holds the read end of a pipe, set to raise SIGKILL for its group when the write end
//! closes. A parent-death signal would not do: it misses a compiler's own children, fires when
//! the spawning *thread* ends, and is lost when a second thread calls `exec`.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use rustix::fs::{Mode, fchmod};

use super::errno::checked;
use super::limits;

/// From `asm-generic/fcntl.h`.
const F_SETSIG: i32 = 10;

/// A descriptor number past the child's limit, so that it cannot `dup2` over its kill pipe. The
/// system call filter refuses the other ways to let go.
pub fn reserve_slot() -> io::Result<OwnedFd> {
    Ok(rustix::io::fcntl_dupfd_cloexec(File::open("/dev/null")?, limits::OPEN_FILES as RawFd)?)
}

pub struct KillPipe {
    read_end: PipeReader,
    slot: RawFd,
}

impl KillPipe {
    /// The child's end, and the end to hold for as long as the child may live.
    pub fn new(slot: RawFd) -> io::Result<(Self, PipeWriter)> {
        let (read_end, write_end) = io::pipe()?;
        // Or the child could open a write end of its own, through /proc/self/fd.
        fchmod(&read_end, Mode::empty())?;
        Ok((Self { read_end, slot }, write_end))
    }

    /// Called in the child, which leads its process group.
    pub fn attach(&self) -> io::Result<()> {
        // SAFETY: no call takes a pointer, and the slot is reserved for this.
        unsafe {
            checked(libc::dup2(self.read_end.as_raw_fd(), self.slot))?;
            checked(libc::fcntl(self.slot, libc::F_SETOWN, -libc::getpid()))?;
            checked(libc::fcntl(self.slot, F_SETSIG, libc::SIGKILL))?;
            checked(libc::fcntl(self.slot, libc::F_SETFL, libc::O_ASYNC))?;
        }
        Ok(())
    }
}
