//! The engine's own tests.

mod blocked;
mod options;
mod plain;
mod totals;

fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    queens_engine::count(size, blocked, queens_engine::Options::default()).unwrap()
}
