//! A Markdown page of the book.

use std::path::{Component, Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use queens_checks::step::Step;
use queens_checks::steps::STEPS;
use queens_checks::text::anchor;

use crate::workspace::{docs, files_under, read, root};

const END: &str = "<!-- end -->";

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

impl Page {
    pub fn open(path: PathBuf) -> Page {
        Page { text: read(&path), path }
    }

    pub fn lesson(step: &Step) -> Page {
        Page::open(root().join(step.lesson()))
    }

    pub fn all() -> Vec<Page> {
        let is_markdown = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "md");
        files_under(&docs()).into_iter().filter(is_markdown).map(Page::open).collect()
    }

    pub fn is_summary(&self) -> bool {
        self.path.ends_with("SUMMARY.md")
    }

    /// The step that this page is the lesson of.
    pub fn step(&self) -> Option<&'static Step> {
        STEPS.iter().copied().find(|step| self.path.ends_with(step.lesson()))
    }

    /// The way from this page to the top of the book.
    pub fn way_up(&self) -> String {
        "../".repeat(self.path.strip_prefix(docs()).unwrap().components().count() - 1)
    }

    /// The text, with each marker followed by what `generate` makes of it and of the text above it.
    pub fn filled(&self, mut generate: impl FnMut(&str, &str) -> String) -> String {
        let (mut filled, mut copied) = (String::new(), 0);
        for (event, range) in parser(&self.text).into_offset_iter() {
            let Event::Html(html) = event else { continue };
            let comment = html.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->\n"));
            let Some(marker) = comment.filter(|&marker| range.start >= copied && marker != "end")
            else {
                continue;
            };
            let rest = &self.text[range.end..];
            // A lost end must not swallow the writing between this marker and the next.
            let length = rest.find("<!-- ").filter(|&next| rest[next..].starts_with(END));
            let length =
                length.unwrap_or_else(|| panic!("{:?}: `{marker}` has no {END}", self.path));
            filled += &self.text[copied..range.end];
            filled += &format!("\n{}\n\n", generate(marker, &filled).trim_end());
            copied = range.end + length;
        }
        filled + &self.text[copied..]
    }

    /// The page less all that is generated.
    fn written(&self) -> String {
        self.filled(|_, _| String::new())
    }

    pub fn rust_blocks(&self) -> Vec<String> {
        rust_blocks(&self.written())
    }

    /// The words to read, which leaves out code blocks and all that is generated.
    pub fn word_count(&self) -> usize {
        let (mut prose, mut in_code) = (String::new(), false);
        for event in parser(&self.written()) {
            match event {
                Event::Start(Tag::CodeBlock(_)) => in_code = true,
                Event::End(TagEnd::CodeBlock) => in_code = false,
                Event::Text(text) | Event::Code(text) if !in_code => prose += &text,
                _ => prose.push(' '),
            }
        }
        prose.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count()
    }

    /// The file and the anchor of each link or image that is not on the web.
    pub fn links(&self) -> Vec<(PathBuf, Option<String>)> {
        let addresses = parser(&self.text).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url)
            }
            _ => None,
        });
        let local = addresses.filter(|address| !address.contains("://"));
        local
            .map(|address| match address.split_once('#') {
                Some(("", anchor)) => (self.path.clone(), Some(anchor.to_string())),
                Some((file, anchor)) => (self.resolve(file), Some(anchor.to_string())),
                None => (self.resolve(&address), None),
            })
            .collect()
    }

    /// The anchors of the headings, as mdBook and GitHub spell them.
    pub fn anchors(&self) -> Vec<String> {
        let headings = self.text.lines().filter(|line| line.starts_with('#'));
        headings.map(|line| anchor(line.trim_start_matches(['#', ' ']))).collect()
    }

    fn resolve(&self, relative: &str) -> PathBuf {
        let mut path = self.path.parent().unwrap().to_path_buf();
        for part in Path::new(relative).components() {
            match part {
                Component::ParentDir => _ = path.pop(),
                _ => path.push(part),
            }
        }
        path
    }
}

/// The code of each block that is labelled `rust` and nothing more.
pub fn rust_blocks(markdown: &str) -> Vec<String> {
    let events: Vec<Event> = parser(markdown).collect();
    let code = events.windows(2).filter_map(|pair| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))), Event::Text(code)] => {
            (**label == *"rust").then(|| code.to_string())
        }
        _ => None,
    });
    code.collect()
}

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}
