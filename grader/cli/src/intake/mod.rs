//! Reading a class: who handed something in, and which sources they handed in.
//!
//! [`list`] finds the students without reading their work; [`Roster::read`] reads one submission
//! into memory. No name that a student chose is ever used as a path on disk.

mod archive;
mod candidates;
mod duplicate_ids;
mod find_sources;
mod format;
mod layout;
mod limits;
mod module_case;
mod names;
mod platforms;
mod roster;
mod tree;
mod unreadable;
mod upload;
mod window;

pub(crate) use names::is_portable;
pub use roster::{Roster, list};
pub use unreadable::Unreadable;
