//! The instructor's rubric: points, limits, the seed, lateness and exceptions.

mod late;
mod range;
mod settings;
mod total;

pub use self::settings::Rubric;
