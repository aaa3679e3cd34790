//! Finds the line that is wrong.
//!
//! [`search`] looks for the one or two small edits that mend a step most. [`edits`] proposes them
//! for code that compiles and [`compile_fixes`] for code that does not, [`screen`] tries many at
//! once on a few cases, and the full checks prove the best. Counts bound the work, so that runs
//! agree, and time is only a backstop. Where no edit helps, a [`replay`] may still show a move
//! that breaks a rule. [`overlay`] keeps a student's helpers in a stand-in.

mod candidate;
mod compile_fixes;
mod edits;
pub mod overlay;
pub mod replay;
mod screen;
pub mod search;
mod syntax;

pub use syntax::on_own_thread;
