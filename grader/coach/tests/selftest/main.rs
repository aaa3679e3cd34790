//! The coach, tested through its commands.

mod book;
mod count;
#[cfg(unix)]
mod show_page;
mod show_plain;
#[cfg(unix)]
mod show_terminal;
mod support;
