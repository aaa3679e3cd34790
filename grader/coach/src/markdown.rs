//! The Markdown of hints, quizzes and lessons, as text for a terminal.

use std::mem;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use queens_checks::report::{Page, Tone};

/// Paragraphs are filled, code is indented, and code within a line keeps its backticks.
pub fn page(markdown: &str) -> Page {
    let mut writer = Writer::default();
    Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| writer.take(event));
    writer.page
}

/// Markdown of one paragraph, on one line.
pub fn line(markdown: &str) -> String {
    // Without the letter, a choice such as `1.` would be taken for a list.
    let text = page(&format!("x {markdown}")).to_text(usize::MAX);
    text[1..].trim().into()
}

#[derive(Default)]
struct Writer {
    page: Page,
    /// The block being read, and the bullet or number that it hangs under.
    text: String,
    label: String,
    /// The lists that the block is in, with the next number of each that has numbers.
    lists: Vec<Option<u64>>,
}

impl Writer {
    fn take(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::InlineHtml(text) => self.text.push_str(&text),
            Event::Code(code) => self.text.extend(["`", &code, "`"]),
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.text.push('*'),
            Event::Start(Tag::Image { .. }) => self.text.push_str("[A picture in the lesson: "),
            Event::End(TagEnd::Image) => self.text.push(']'),
            Event::Start(Tag::TableCell) if !self.text.is_empty() => self.text.push_str(" | "),
            Event::Start(
                Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Table(_),
            ) => {
                self.end_block(Tone::Prose);
                self.page.gap();
            }
            Event::Start(Tag::List(first)) => {
                self.end_block(Tone::Prose);
                if self.lists.is_empty() {
                    self.page.gap();
                }
                self.lists.push(first);
            }
            Event::Start(Tag::Item) => self.start_item(),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::End(TagEnd::CodeBlock) => self.page.quote(&mem::take(&mut self.text)),
            Event::End(TagEnd::Heading(_)) => self.end_block(Tone::Diagnosis),
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow) => {
                self.end_block(Tone::Prose);
            }
            _ => {}
        }
    }

    fn start_item(&mut self) {
        let indent = "  ".repeat(self.lists.len());
        self.label = match self.lists.last_mut() {
            Some(Some(number)) => format!("{indent}{}. ", mem::replace(number, *number + 1)),
            _ => format!("{indent}- "),
        };
    }

    fn end_block(&mut self, tone: Tone) {
        if !self.text.is_empty() {
            self.page.labelled(tone, &mem::take(&mut self.label), &mem::take(&mut self.text));
        }
    }
}
