//! What the other threads tell the one that draws.

use anyhow::Result;
use queens_checks::course::StepStatus;
use queens_checks::report::Page;
use queens_checks::step::Step;

pub enum Event {
    Saved(Vec<&'static Step>),
    /// A check ended. It has the number that the session gave it.
    Checked(u64, Box<Result<StepStatus>>),
    /// The search for the wrong line, after the check with this number, found one.
    Located(u64, Page),
    /// A line from the standard input, where there is no full screen.
    Typed(String),
}
