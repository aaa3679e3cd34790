//! The exercise's examples, run against this solution.

extern crate solution8_bitmask as step8_bitmask;

#[path = "../../../grader/checks/src/steps/bitmask/starter/examples.rs"]
mod examples;
