//! Lines of feedback, each with a tone, for a terminal, a text file or a web page to lay out.

/// What a line is, so that a screen can colour it. No meaning rests on the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    /// The sentence that names the mistake.
    Diagnosis,
    Prose,
    /// Boards, code and output, which are never wrapped.
    Verbatim,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// Each line's tone, the label that its wrapped lines hang under, and its text.
    lines: Vec<(Tone, String, String)>,
}

impl Page {
    pub fn say(&mut self, tone: Tone, text: &str) {
        self.labelled(tone, "", text);
    }

    pub fn labelled(&mut self, tone: Tone, label: &str, text: &str) {
        self.lines.push((tone, label.into(), harmless(text)));
    }

    /// Adds text as it is, indented.
    pub fn quote(&mut self, text: &str) {
        text.lines().for_each(|line| self.labelled(Tone::Verbatim, "    ", line));
    }

    /// Adds an empty line, unless there is one already.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|(_, _, text)| !text.is_empty()) {
            self.say(Tone::Prose, "");
        }
    }

    pub fn append(&mut self, other: Page) {
        self.lines.extend(other.lines);
    }

    /// The lines, with prose wrapped to `width` columns.
    pub fn wrapped(&self, width: usize) -> Vec<(Tone, String)> {
        let mut wrapped = Vec::new();
        for (tone, label, text) in &self.lines {
            let room = if *tone == Tone::Verbatim {
                usize::MAX
            } else {
                width.saturating_sub(label.len())
            };
            for (index, line) in wrap(text, room).into_iter().enumerate() {
                let label = if index == 0 { label.clone() } else { " ".repeat(label.len()) };
                wrapped.push((*tone, format!("{label}{line}").trim_end().to_owned()));
            }
        }
        wrapped
    }

    pub fn to_text(&self, width: usize) -> String {
        self.wrapped(width).into_iter().map(|(_, line)| line + "\n").collect()
    }
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut words = text.split(' ');
    let mut lines = vec![words.next().unwrap_or_default().to_owned()];
    let mut used = lines[0].chars().count();
    for word in words {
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
pub fn harmless(text: &str) -> String {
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
