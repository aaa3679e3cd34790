//! The steps of the course. Each is declared in its own folder, and named in the list here.

mod assignment;
#[cfg(test)]
mod fuzz;
mod puzzle;
mod snippet;

pub use self::assignment::Assignment;
pub use self::printer::classic;
pub use self::puzzle::solver_case;
use crate::step::Step;

/// The files that every exercise has, from the calling step's `starter/`, and any others.
macro_rules! starter {
    ($($path:literal => $file:literal),* $(,)?) => {
        &[
            ("src/lib.rs", include_str!("starter/lib.rs")),
            ("Cargo.toml", include_str!("starter/manifest.toml")),
            ("tests/examples.rs", include_str!("starter/examples.rs")),
            ("tests/checks.rs", include_str!("../starter_checks.rs")),
            $(($path, include_str!($file)),)*
        ]
    };
}

mod all_solutions;
mod bitmask;
mod board;
mod is_safe;
mod one_solution;
mod printer;
mod race;
mod stack;
mod symmetry;

/// Every step, in order.
pub static STEPS: &[&Step] = &[
    &board::STEP,
    &is_safe::STEP,
    &one_solution::STEP,
    &all_solutions::STEP,
    &printer::STEP,
    &symmetry::STEP,
    &stack::STEP,
    &bitmask::STEP,
    &race::STEP,
];

pub fn numbered(number: u8) -> Option<&'static Step> {
    Assignment::Rust.numbered(number)
}

/// The step of the course that a name or a number means.
pub fn find(name: &str) -> Option<&'static Step> {
    Assignment::Rust.find(name)
}
