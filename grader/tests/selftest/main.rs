//! The grader, tested through its commands.

mod sandbox;
