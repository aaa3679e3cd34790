//! A page of the text feedback, regrouped for a browser: so the two always say the same.

use askama::Template;
use queens_checks::report::{self, Page, Tone};
use queens_checks::verdict::{Failure, Verdict};

use super::Prose;
use super::board::Board;
use super::highlight::{self, Language, Line};
use super::listing::Listing;

/// How far a page indents what it quotes.
const QUOTED: &str = "    ";

#[derive(Template)]
#[template(path = "block.html")]
pub enum Block<'a> {
    Diagnosis(Prose),
    Prose(Prose),
    /// A line such as `Expected: true`, and the id of the line of code that it names.
    Fact {
        label: String,
        text: String,
        target: Option<String>,
    },
    Board(Board<'a>),
    Code(Vec<Line>),
    /// Lines that begin with `<` were expected, and those with `>` came back.
    Diff(String),
    Quote(String),
}

/// `page` explains `verdict`, whose boards and test are drawn where the page has them as text.
pub fn regroup<'a>(page: &Page, verdict: &'a Verdict, code: &Listing) -> Vec<Block<'a>> {
    let failure = if let Verdict::Failed(failure) = verdict { Some(&**failure) } else { None };
    let lines = page.wrapped(usize::MAX);
    let is_quoted = |(tone, line): &(Tone, String)| {
        *tone == Tone::Verbatim && (line.is_empty() || line.starts_with(QUOTED))
    };
    let block = |run: &[(Tone, String)]| {
        let (tone, line) = &run[0];
        if is_quoted(&run[0]) {
            let lines = run.iter().map(|(_, line)| line.strip_prefix(QUOTED).unwrap_or_default());
            return Some(quote(lines.collect(), failure));
        }
        Some(match line.strip_prefix("  ").and_then(|fact| fact.split_once(':')) {
            Some((label, text)) => {
                let text = text.trim_start();
                Block::Fact { label: label.into(), text: text.into(), target: code.id_of(text) }
            }
            None if line.is_empty() => return None,
            None if *tone == Tone::Diagnosis => Block::Diagnosis(Prose::new(line)),
            None => Block::Prose(Prose::new(line)),
        })
    };
    lines.chunk_by(|one, next| is_quoted(one) && is_quoted(next)).filter_map(block).collect()
}

fn quote<'a>(lines: Vec<&str>, failure: Option<&'a Failure>) -> Block<'a> {
    let text = lines.join("\n");
    let Some(Failure { exhibit, got, .. }) = failure else { return Block::Quote(text) };
    let is = |other: &str| other.lines().map(str::trim).eq(lines.iter().map(|line| line.trim()));
    let mut drawings = exhibit.given.iter().chain(&got.drawing);
    if let Some(drawing) = drawings.find(|drawing| is(&drawing.lines().join("\n"))) {
        Block::Board(Board { drawing })
    } else if is(&report::test_function(&exhibit.test)) {
        Block::Code(highlight::lines(&text, Language::Rust))
    } else if got.diff.as_deref().is_some_and(is) {
        Block::Diff(text)
    } else {
        Block::Quote(text)
    }
}
