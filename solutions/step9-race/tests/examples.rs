//! The exercise's examples, run against this solution.

extern crate solution9_race as step9_race;

#[path = "../../../grader/checks/src/steps/race/starter/examples.rs"]
mod examples;
