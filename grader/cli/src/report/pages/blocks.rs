//! The blocks of a page of feedback, as a browser shows them.

use askama::Template;
use queens_checks::report::{self, Page, Tone};

use super::board::Board;
use super::highlight::{self, Language, Line};
use super::listing::Listing;
use super::parts::Prose;

#[derive(Template)]
#[template(path = "block.html")]
pub enum Block {
    Diagnosis(Prose),
    Prose(Prose),
    Fact {
        label: &'static str,
        text: String,
        /// The id of the line of code that the text names.
        target: Option<String>,
    },
    Board(Board),
    Code(Vec<Line>),
    Diff(String),
    Quote(String),
}

pub fn of(page: Page, code: &Listing) -> Vec<Block> {
    let shown = |block| {
        Some(match block {
            report::Block::Prose { tone: Tone::Diagnosis, text, .. } => {
                Block::Diagnosis(Prose(text))
            }
            report::Block::Prose { text, .. } => Block::Prose(Prose(text)),
            report::Block::Fact { label, text } => {
                Block::Fact { label, target: code.id_of(&text), text }
            }
            report::Block::Board(drawing) => Block::Board(Board { drawing }),
            report::Block::Code(text) => Block::Code(highlight::lines(&text, Language::Rust)),
            report::Block::Diff(text) => Block::Diff(text),
            report::Block::Quote(text) => Block::Quote(text),
            report::Block::Gap => return None,
        })
    };
    page.into_blocks().into_iter().filter_map(shown).collect()
}
