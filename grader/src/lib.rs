//! The instructor's side of the course.

pub mod classic;
pub mod cli;
pub mod demo;
pub mod embedded;
pub mod export;
pub mod grade;
pub mod gradebook;
pub mod gradescope;
pub mod handout;
pub mod intake;
pub mod junit;
pub mod new_folder;
pub mod out_folder;
pub mod race;
pub mod report;
pub mod results;
pub mod rubric;
pub mod samples;
pub mod sandbox;
