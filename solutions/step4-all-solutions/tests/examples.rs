//! The exercise's examples, run against this solution.

extern crate solution4_all_solutions as step4_all_solutions;

#[path = "../../../grader/checks/src/steps/all_solutions/starter/examples.rs"]
mod examples;
