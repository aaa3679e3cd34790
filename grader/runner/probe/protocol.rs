//! What the probe and the runner agree on. Both compile this file.

/// The file in a program's working folder that holds its input.
pub const INPUT_FILE: &str = "input.txt";
/// Printed before each question, so that the runner can tell whose output is whose.
pub const NEXT_QUESTION: u8 = 0x1e;
/// When this variable is set, a panic's report holds a backtrace.
pub const TRACE_VARIABLE: &str = "QUEENS_TRACE";
/// A call that prints more than this and runs out of time is printing without end.
pub const FLOOD_BYTES: usize = 200_000;
/// The standard library's last words before it aborts.
pub const OUT_OF_STACK: &str = "overflowed its stack";
pub const OUT_OF_MEMORY: &str = "memory allocation of";
