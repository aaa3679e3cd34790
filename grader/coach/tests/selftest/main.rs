//! The coach, tested through its commands.

mod book;
