//! Reading a class: who handed something in, and which sources they handed in.
//!
//! [`list`] finds the students without reading their work; [`Roster::read`] reads one submission
//! into memory. No name that a student chose is ever used as a path on disk.

mod archive;
mod attempts;
mod candidates;
mod duplicate_ids;
mod find_sources;
mod format;
mod inputs;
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

pub use inputs::{list, resolve};
pub(crate) use names::{c_file_name, is_hidden, is_never_graded, is_portable, some_of};
pub use roster::Roster;
pub use unreadable::Unreadable;
