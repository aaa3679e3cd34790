//! The exercise's given `practice`, built on this solution.

extern crate solution9_race as step9_race;

include!("../../../grader/checks/src/steps/race/starter/practice.rs");
