//! The grader, tested through its commands.

mod archives;
mod intake;
mod sandbox;
