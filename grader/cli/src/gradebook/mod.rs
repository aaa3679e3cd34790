//! A platform's gradebook export, and which of its rows is whose.

pub mod column;
pub mod export;
pub mod identity;
pub mod matching;
mod moodle;
pub mod worksheet;
