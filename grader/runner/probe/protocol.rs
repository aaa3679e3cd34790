//! What the probe and the runner agree on. Both compile this file.

/// The file in a program's working folder that holds its input.
pub const INPUT_FILE: &str = "input.txt";
/// Printed before each question, so that the runner can tell whose output is whose.
pub const NEXT_QUESTION: u8 = 0x1e;
/// When this variable is set, a panic's report holds a backtrace.
pub const TRACE_VARIABLE: &str = "QUEENS_TRACE";
