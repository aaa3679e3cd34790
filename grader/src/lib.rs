//! The instructor's side of the course.

pub mod cli;
pub mod demo;
pub mod embedded;
pub mod grade;
pub mod gradebook;
pub mod intake;
pub mod out_folder;
pub mod report;
pub mod results;
pub mod rubric;
pub mod samples;
pub mod sandbox;
