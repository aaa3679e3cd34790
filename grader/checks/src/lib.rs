//! What is right, and what each mistake is called.
//!
//! Each of the [`steps`] declares its checks. [`build`] has the runner turn steps into a program,
//! [`judge`] holds that program's answers to the checks, and [`report`] puts the [`verdict`] into
//! words. [`course`] does all this for a student's own copy.

/// A file in `grader/course`.
macro_rules! course_file {
    ($($path:literal),+) => { include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../course/", $($path),+)) };
}

pub mod assess;
pub mod blocked;
pub mod board;
pub mod build;
pub mod cargo_test;
pub mod compile_error;
pub mod course;
pub mod drawing;
mod glue;
pub mod judge;
pub mod literals;
pub mod mistake;
pub mod motion;
pub mod points;
pub mod quiz;
pub mod report;
pub mod scheme;
pub mod search;
pub mod step;
pub mod steps;
pub mod svg;
pub mod text;
pub mod verdict;
pub mod versions;
