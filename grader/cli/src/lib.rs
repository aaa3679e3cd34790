//! The instructor's side of the course.
//!
//! [`intake`] reads a download into a [`student`] and a [`submission`] for each. An [`assignment`]
//! judges each submission in the [`sandbox`], the [`rubric`] makes points of that and of people's
//! [`marks`], and [`report`] writes every page from the [`results`]. [`grade`] joins these for a [`class`].

pub mod assignment;
pub mod c_assignment;
pub mod cache;
pub mod class;
pub mod cli;
mod demo;
pub mod embedded;
mod export;
mod fill;
pub mod grade;
mod gradebook;
mod gradescope;
mod handout;
pub mod intake;
pub mod marks;
mod new_folder;
pub mod out_folder;
mod parallel;
mod progress;
pub mod race;
pub mod report;
pub mod results;
pub mod rubric;
pub mod rust_assignment;
pub mod sandbox;
mod spreadsheet;
pub mod student;
pub mod submission;
mod work_folder;
