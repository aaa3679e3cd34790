//! The class folder: its students, its rubric and people's marks, from one run to the next.

mod added;
mod changes;
mod digests;
mod memory;
mod open;
mod state;

pub use self::added::Addition;
pub use self::digests::ensure_graded;
pub use self::open::{Request, assignment_called, remembered_rubric};
pub use self::state::Class;
