//! The exercise's given `queens-step`, built on this solution.

extern crate solution7_stack as step7_stack;

include!("../../../grader/checks/src/steps/stack/starter/queens-step.rs");
