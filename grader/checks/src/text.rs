//! Wrapping, escaping and counting in words.

use std::fmt::Display;

/// `1 queen`, `2 queens`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A heading's anchor, as mdBook and GitHub spell it.
pub fn anchor(heading: &str) -> String {
    let is_dropped = |c: char| !c.is_alphanumeric() && !"-_".contains(c);
    heading.to_lowercase().replace(' ', "-").replace(is_dropped, "")
}

/// The same for the same text on every machine and with every Rust. It is FNV-1a, and no secret.
pub fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// One line of text, broken between words where it is wider than `width`.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for word in text.split(' ') {
        let length = word.chars().count();
        match lines.last_mut() {
            Some(line) if used + length < width => {
                line.extend([" ", word]);
                used += length + 1;
            }
            _ => {
                lines.push(word.into());
                used = length;
            }
        }
    }
    lines
}

/// One line of someone's text, with whatever could steer a terminal spelt out instead.
pub fn escape_controls(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => plain.push_str("    "),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                plain.extend(character.escape_unicode())
            }
            _ if character.is_control() => plain.extend(character.escape_debug()),
            _ => plain.push(character),
        }
    }
    plain
}

/// The lines as one text, each through [`escape_controls`].
pub fn escape_lines<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(escape_controls).collect::<Vec<_>>().join("\n")
}
