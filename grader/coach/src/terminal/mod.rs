//! The terminal: what it can do, styled text, and a full screen that is always handed back.

mod abilities;
mod screen;
mod text;

pub use self::abilities::{Abilities, is_interactive, understands_escapes};
pub use self::screen::{Input, Key, Screen, Size};
pub use self::text::{Line, Style, style};
