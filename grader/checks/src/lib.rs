//! What is right, what each mistake is called, and how student code is run.
//!
//! [`build`] compiles steps into a program, [`run`] puts questions to it in a child process,
//! [`judge`] holds the answers to the checks that each of the [`steps`] declares, and [`report`]
//! puts the [`verdict`] into words.

pub mod blocked;
pub mod board;
pub mod build;
mod cargo_test;
pub mod compile_error;
pub mod course;
pub mod drawing;
pub mod judge;
pub mod mistake;
pub mod motion;
pub mod quiz;
pub mod report;
pub mod scheme;
pub mod search;
pub mod step;
pub mod steps;
pub mod verdict;

pub use cargo_test::cargo_test;
