//! The exercise's examples, run against this solution.

extern crate solution6_symmetry as step6_symmetry;

#[path = "../../../grader/checks/src/steps/symmetry/starter/examples.rs"]
mod examples;
