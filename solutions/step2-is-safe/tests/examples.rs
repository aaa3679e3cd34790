//! The exercise's examples, run against this solution.

extern crate solution2_is_safe as step2_is_safe;

#[path = "../../../grader/checks/src/steps/is_safe/starter/examples.rs"]
mod examples;
