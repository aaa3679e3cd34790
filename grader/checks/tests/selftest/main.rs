//! The checks, tested through their public interface.

mod quiz;
mod starter;
mod symmetry;
