//! Tests that a machine cannot run.

use std::io::{self, Write};

/// Says why a test cannot run on this machine. In CI that is a failure.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "this test cannot run: {reason}");
    note(&format!("skipped: {reason}"));
}

/// Prints past the harness, which hides what a passing test prints.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}
