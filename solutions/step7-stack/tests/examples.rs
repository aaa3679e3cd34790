//! The exercise's examples, run against this solution.

extern crate solution7_stack as step7_stack;

/// Points the examples at this package's program, whose name differs from the exercise's.
macro_rules! env {
    ("CARGO_BIN_EXE_queens-step") => {
        std::env!("CARGO_BIN_EXE_solution-queens-step")
    };
}

#[path = "../../../grader/checks/src/steps/stack/starter/examples.rs"]
mod examples;
