//! The exercise's examples, run against this solution.

extern crate solution3_one_solution as step3_one_solution;

#[path = "../../../grader/checks/src/steps/one_solution/starter/examples.rs"]
mod examples;
