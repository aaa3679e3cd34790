//! For maintainers only: the book's generator, and what the tests and benchmarks share.

pub mod book;
#[cfg(unix)]
pub mod browser;
pub mod samples;
pub mod skip;
pub mod workspace;
