//! The exercise's examples, run against this solution.

extern crate solution5_printer as step5_printer;

/// Points the examples at this package's programs, whose names differ from the exercise's.
macro_rules! env {
    ("CARGO_BIN_EXE_queens-one") => {
        std::env!("CARGO_BIN_EXE_solution-queens-one")
    };
    ("CARGO_BIN_EXE_queens-all") => {
        std::env!("CARGO_BIN_EXE_solution-queens-all")
    };
}

#[path = "../../../grader/checks/src/steps/printer/starter/examples.rs"]
mod examples;
