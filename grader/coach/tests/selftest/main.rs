//! The coach, tested through its commands.

mod advice;
mod check;
mod count;
#[path = "../../../cli/tests/selftest/damage.rs"]
mod damage;
mod damaged;
mod hint;
mod import;
mod lesson;
mod quiz;
mod released;
mod reset;
mod restore;
mod show_mine;
#[cfg(unix)]
mod show_page;
mod show_plain;
#[cfg(unix)]
mod show_terminal;
mod solution;
mod submit;
mod support;
#[cfg(unix)]
mod watch;
