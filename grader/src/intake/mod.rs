//! Reading a class: who handed something in, and which sources they handed in.
//!
//! [`list`] finds the students without reading their work; [`Roster::read`] reads one submission
//! into memory. No name that a student chose is ever used as a path on disk.

mod archive;
mod candidates;
mod format;
mod id;
mod layout;
mod limits;
mod module_case;
mod names;
mod platforms;
mod roster;
mod student;
mod submission;
mod tree;
mod twins;
mod unreadable;
mod window;

pub use id::StudentId;
pub(crate) use names::is_portable;
pub use roster::{Roster, list};
pub use student::{Platform, Student, Submitted};
pub use submission::Submission;
pub use unreadable::Unreadable;
