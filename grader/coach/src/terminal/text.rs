//! Lines of styled text. Control characters never get in, so any text is safe to draw.

use std::fmt::Write;

pub use crossterm::style::ContentStyle as Style;
use queens_checks::text::{self, escape_controls};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::abilities::Abilities;

/// The styles that every screen shares. They read well on light and dark backgrounds.
pub mod style {
    use crossterm::style::{Attribute, Attributes, Color, ContentStyle as Style};

    pub const PLAIN: Style = Style {
        foreground_color: None,
        background_color: None,
        underline_color: None,
        attributes: Attributes::none(),
    };
    pub const BOLD: Style = Style { attributes: Attributes::none().with(Attribute::Bold), ..PLAIN };
    pub const DIM: Style = Style { attributes: Attributes::none().with(Attribute::Dim), ..PLAIN };
    pub const GOOD: Style = Style { foreground_color: Some(Color::DarkGreen), ..BOLD };
    pub const BAD: Style = Style { foreground_color: Some(Color::DarkRed), ..BOLD };
    pub const ACCENT: Style = Style { foreground_color: Some(Color::DarkCyan), ..BOLD };
}

/// One line of a screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    spans: Vec<(String, Style)>,
}

impl Line {
    pub fn new(text: impl AsRef<str>, style: Style) -> Line {
        Line::default().then(text, style)
    }

    /// The line with more text at its end.
    pub fn then(mut self, text: impl AsRef<str>, style: Style) -> Line {
        let text = escape_controls(text.as_ref());
        match self.spans.last_mut() {
            Some((span, last)) if *last == style => span.push_str(&text),
            _ => self.spans.push((text, style)),
        }
        self
    }

    pub fn join(mut self, other: Line) -> Line {
        self.spans.extend(other.spans);
        self
    }

    /// The columns that the line takes.
    pub fn width(&self) -> usize {
        self.spans.iter().map(|(text, _)| text.width()).sum()
    }

    /// The line, filled with spaces up to `width`.
    pub fn padded(self, width: usize) -> Line {
        let missing = width.saturating_sub(self.width());
        self.then(" ".repeat(missing), style::PLAIN)
    }

    /// The line without what lies past `width`.
    pub fn clipped(mut self, width: usize) -> Line {
        let mut used = 0;
        for (text, _) in &mut self.spans {
            text.retain(|character| {
                used += character.width().unwrap_or(0);
                used <= width
            });
        }
        self
    }

    /// The line in pieces of at most `width` columns, so that none of it is lost.
    pub fn folded(self, width: usize) -> Vec<Line> {
        let (mut full, mut line, mut used) = (Vec::new(), Line::default(), 0);
        for (text, style) in &self.spans {
            for character in text.chars() {
                let columns = character.width().unwrap_or(0);
                if used > 0 && used + columns > width {
                    full.push(std::mem::take(&mut line));
                    used = 0;
                }
                line = line.then(character.encode_utf8(&mut [0; 4]), *style);
                used += columns;
            }
        }
        full.push(line);
        full
    }

    /// Breaks text at its newlines, and between words where it is wider than `width`.
    pub fn wrap(text: &str, style: Style, width: usize) -> Vec<Line> {
        text.lines()
            .flat_map(|line| text::wrap(line, width))
            .map(|it| Line::new(it, style))
            .collect()
    }

    /// The text to print, with escape codes only where there is colour.
    pub fn render(&self, abilities: Abilities) -> String {
        let mut out = String::new();
        for (text, style) in &self.spans {
            if abilities.color {
                let _ = write!(out, "{}", style.apply(text));
            } else {
                out.push_str(text);
            }
        }
        if abilities.unicode || out.is_ascii() {
            out
        } else {
            out.replace(|character: char| !character.is_ascii(), "?")
        }
    }
}
