//! The exercise's given `queens-all`, built on this solution.

extern crate solution5_printer as step5_printer;

include!("../../../grader/checks/src/steps/printer/starter/queens-all.rs");
