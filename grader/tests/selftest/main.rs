//! The grader, tested through its commands.
