//! What is right, what each mistake is called, and how student code is run.

pub mod board;
pub mod launch;
pub mod quiz;
pub mod search;
