//! The terminal: what it can do, styled text, and a full screen that is always handed back.

mod screen;
mod text;

use std::env;
use std::io::{self, IsTerminal};

pub use screen::{Input, Key, Screen, Size};
pub use text::{Line, style};

/// What the standard output can show.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// False for a pipe, a dumb terminal, or when `NO_COLOR` is set.
    pub color: bool,
    /// False in a locale that is not UTF-8.
    pub unicode: bool,
}

impl Abilities {
    pub fn detect() -> Abilities {
        let color = understands_escapes(&io::stdout()) && !anstyle_query::no_color();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
        let unicode = match locale {
            Some(locale) => locale.to_lowercase().replace('-', "").contains("utf8"),
            // Windows sets no locale variables, and only its newer terminals have the glyphs.
            None => ["WT_SESSION", "TERM_PROGRAM"].iter().any(|name| env::var_os(name).is_some()),
        };
        Abilities { color, unicode }
    }

    /// The first text where Unicode can be shown, and else the second.
    pub fn glyph<'a>(self, unicode: &'a str, ascii: &'a str) -> &'a str {
        if self.unicode { unicode } else { ascii }
    }
}

/// Whether the stream is a terminal that obeys cursor movements.
pub fn understands_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
        && anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}

/// Whether a person is at both ends, so that a [`Screen`] can be opened.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && understands_escapes(&io::stdout())
}

/// The terminal's width in columns, or 80 where there is none.
pub fn width() -> usize {
    Size::current().width
}
