//! The instructor's rubric: points, limits, the seed, lateness and exceptions.

mod course;
mod late;
mod own_checks;
mod range;
mod settings;
mod steps;
mod template;
mod total;

pub use self::settings::Rubric;
