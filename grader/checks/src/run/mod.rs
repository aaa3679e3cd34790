//! Running student code: always in a child process, always under limits.

pub mod interview;
mod output;
pub mod probe;
pub mod process;
pub mod wire;

pub use interview::{Crash, Interview, Reply};
pub use output::Printed;
pub use wire::{Answer, Panic, Question};
