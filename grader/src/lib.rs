//! The instructor's side of the course.
pub mod intake;
pub mod sandbox;
