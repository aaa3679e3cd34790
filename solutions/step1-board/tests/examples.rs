//! The exercise's examples, run against this solution.

extern crate solution1_board as step1_board;

#[path = "../../../grader/checks/src/steps/board/starter/examples.rs"]
mod examples;
