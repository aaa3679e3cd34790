//! How a process that touches untrusted code is started. The grader puts its sandbox here.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

/// What a process is started for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A compiler, which starts a linker and other programs of its own.
    Compile,
    /// A built program, which may start threads and nothing else.
    Run,
}

/// What a process needs, beyond the system's own programs and libraries.
#[derive(Clone, Copy, Debug)]
pub struct Grant<'a> {
    pub role: Role,
    /// Files and folders that it may read and execute.
    pub read: &'a [PathBuf],
    /// Its working folder, and the only place that it may write.
    pub scratch: &'a Path,
}

/// Starts processes. The command arrives with its arguments, streams and working folder set, and
/// on Unix with a process group of its own, which the caller kills when it is done.
pub trait Launcher: Send + Sync {
    fn spawn(&self, command: &mut Command, grant: Grant<'_>) -> io::Result<Child>;
}

/// Starts processes with the user's own rights: for one's own code.
pub struct Unconfined;

impl Launcher for Unconfined {
    fn spawn(&self, command: &mut Command, _: Grant<'_>) -> io::Result<Child> {
        command.spawn()
    }
}
