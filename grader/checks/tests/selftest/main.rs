//! The checks, tested through their public interface.

mod quiz;
mod report;
mod symmetry;
