//! Confines the compiler and the student's program. `docs/instructor/sandbox.md` says what is
//! guarded and what is not.

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
mod platform;

use std::fmt;

pub use self::platform::Sandbox;

/// This machine cannot confine student code. The message says why, and what to do instead.
#[derive(Debug)]
pub struct Unavailable {
    pub reason: String,
}

impl Unavailable {
    fn because(reason: impl Into<String>) -> Self {
        Self { reason: reason.into() }
    }
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = include_str!("unavailable.txt").trim_end();
        write!(f, "there is no sandbox for student code here: {}.\n\n{advice}", self.reason)
    }
}

impl std::error::Error for Unavailable {}
