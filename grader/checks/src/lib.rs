//! What is right, what each mistake is called, and how student code is run.

pub mod board;
pub mod launch;
pub mod search;
