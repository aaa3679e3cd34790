//! Why there is no sandbox.

use std::fmt;

/// This machine cannot confine student code. The message says why, and what to do instead.
#[derive(Debug)]
pub struct Unavailable {
    pub reason: String,
}

impl Unavailable {
    pub(super) fn because(reason: impl Into<String>) -> Self {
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
