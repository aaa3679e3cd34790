//! Feedback as a list of blocks, for a terminal, a text file or a web page to lay out.

use crate::drawing::Drawing;
use crate::text::{escape_controls, escape_lines, wrap};

/// How a sentence is meant, so that a screen can colour it. No meaning rests on the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    /// The sentence that names the mistake.
    Diagnosis,
    Prose,
}

/// One part of a page. In a [`Page`], its text has been through [`escape_controls`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// A paragraph. Its wrapped lines hang under the label, such as a bullet.
    Prose {
        tone: Tone,
        label: String,
        text: String,
    },
    /// A line such as `Expected: true`.
    Fact {
        label: &'static str,
        text: String,
    },
    Board(Drawing),
    /// Rust that the reader can paste.
    Code(String),
    /// A legend, then lines that begin with `<` if expected and with `>` if they came back.
    Diff(String),
    /// Text that is shown as it is.
    Quote(String),
    /// An empty line, where the layout has no margins of its own.
    Gap,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    blocks: Vec<Block>,
}

impl Page {
    pub fn say(&mut self, tone: Tone, text: &str) {
        self.labelled(tone, "", text);
    }

    pub fn labelled(&mut self, tone: Tone, label: &str, text: &str) {
        self.blocks.push(Block::Prose { tone, label: label.into(), text: escape_controls(text) });
    }

    pub fn fact(&mut self, label: &'static str, text: &str) {
        self.blocks.push(Block::Fact { label, text: escape_controls(text) });
    }

    pub fn board(&mut self, drawing: &Drawing) {
        self.gap();
        self.blocks.push(Block::Board(drawing.clone()));
        self.gap();
    }

    pub fn code(&mut self, text: &str) {
        self.verbatim(Block::Code, text);
    }

    pub fn diff(&mut self, text: &str) {
        self.verbatim(Block::Diff, text);
    }

    pub fn quote(&mut self, text: &str) {
        self.verbatim(Block::Quote, text);
    }

    fn verbatim(&mut self, block: fn(String) -> Block, text: &str) {
        if !text.trim_end().is_empty() {
            self.blocks.push(block(escape_lines(text.trim_end().lines())));
        }
    }

    /// Adds an empty line, unless there is one already.
    pub fn gap(&mut self) {
        if self.blocks.last().is_some_and(|last| *last != Block::Gap) {
            self.blocks.push(Block::Gap);
        }
    }

    pub fn append(&mut self, other: Page) {
        self.blocks.extend(other.blocks);
    }

    pub fn into_blocks(self) -> Vec<Block> {
        self.blocks
    }

    /// The page as lines of text, with prose and facts wrapped to `width` columns.
    pub fn wrapped(&self, width: usize) -> Vec<(Tone, String)> {
        let toned = |block: &Block| {
            let tone = if let Block::Prose { tone, .. } = block { *tone } else { Tone::Prose };
            block.lines(width).into_iter().map(move |line| (tone, line.trim_end().to_owned()))
        };
        self.blocks.iter().flat_map(toned).collect()
    }

    pub fn to_text(&self, width: usize) -> String {
        self.wrapped(width).into_iter().map(|(_, line)| line + "\n").collect()
    }
}

impl Block {
    fn lines(&self, width: usize) -> Vec<String> {
        match self {
            Block::Prose { label, text, .. } => hang(label, text, width),
            Block::Fact { label, text } => hang(&format!("  {label:<10}"), text, width),
            Block::Board(drawing) => {
                drawing.lines().iter().map(|line| format!("      {line}")).collect()
            }
            Block::Code(text) | Block::Diff(text) | Block::Quote(text) => {
                text.lines().map(|line| format!("    {line}")).collect()
            }
            Block::Gap => vec![String::new()],
        }
    }
}

/// The text wrapped beside its label.
fn hang(label: &str, text: &str, width: usize) -> Vec<String> {
    let indent = label.len();
    let lines = wrap(text, width.saturating_sub(indent)).into_iter().enumerate();
    lines
        .map(|(index, line)| format!("{:indent$}{line}", if index == 0 { label } else { "" }))
        .collect()
}
