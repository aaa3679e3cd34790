//! What the two solvers' steps share.

pub(super) mod boards;
mod case;
mod diagnosis;
#[cfg(test)]
mod tests;

pub(super) use self::case::Task;
pub use self::case::solver_case;
pub(super) use self::diagnosis::diagnose;
