//! What the terminal can do.

use std::env;
use std::io::{self, IsTerminal};

use crossterm::style::Colored;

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
        let color = understands_escapes(&io::stdout()) && !Colored::ansi_color_disabled();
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
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    stream.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Whether a person is at both ends, so that a full screen can be opened.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && understands_escapes(&io::stdout())
}
