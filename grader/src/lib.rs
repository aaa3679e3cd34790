//! The instructor's side of the course.
pub mod sandbox;
