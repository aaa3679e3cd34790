//! Compiles crates and asks a child process questions, within limits.
//!
//! [`Rustc`] turns each [`Package`] into a [`Library`], and links libraries, some glue and the
//! probe into a [`Program`]. A [`ChildSession`] starts that program and reads its [`Reply`] to each
//! [`Question`].
//!
//! Throughout, an `io::Error` is the machine's fault, and never the fault of the code being run.

mod budget;
mod context;
mod crash;
mod diagnostic;
mod files;
mod launch;
mod location;
mod output;
mod package;
mod process;
mod program;
#[path = "../probe/protocol.rs"]
mod protocol;
mod rlib_cache;
mod rustc;
mod session;
mod toolchain;
mod usage;
mod watch;
mod wire;

pub use self::budget::{Budget, Limits};
pub use self::context::{BuildContext, CompilerFailure, confirm};
pub use self::crash::Crash;
pub use self::diagnostic::Diagnostic;
pub use self::files::{Files, stage, write_atomically, write_files};
pub use self::launch::{Grant, Launcher, Role, Unconfined};
pub use self::location::Location;
pub use self::output::Printed;
pub use self::package::{Library, Package};
#[cfg(unix)]
pub use self::process::OWN_SIGNALS;
pub use self::program::Program;
pub use self::protocol::INPUT_FILE;
pub use self::rustc::Rustc;
pub use self::session::{ChildSession, Reply};
pub use self::toolchain::Toolchain;
pub use self::watch::MOST_CPU;
pub use self::wire::{Answer, Forbidden, Message, Panic, Question, Reader};
