//! Pages on the standard output, and questions to the person at the keyboard.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use queens_checks::report::{self, Page, Tone};

use crate::terminal::{self, Abilities, Line, style};

/// Prose is hard to read in longer lines.
const WIDEST_PROSE: usize = 100;

/// The columns that the standard output has.
pub fn width() -> usize {
    if io::stdout().is_terminal() { terminal::Size::current().width } else { report::WIDTH }
}

/// A page of one paragraph.
pub fn paragraph(tone: Tone, text: &str) -> Page {
    let mut page = Page::default();
    page.say(tone, text);
    page
}

/// An error that the command outlives, under a line that says what it cost.
pub fn trouble(headline: &str, error: &anyhow::Error) -> Page {
    let mut page = paragraph(Tone::Bad, headline);
    format!("{error:#}").lines().for_each(|line| page.say(Tone::Prose, line));
    page
}

pub fn style_of(tone: Tone) -> terminal::Style {
    match tone {
        Tone::Good => style::GOOD,
        Tone::Bad => style::BAD,
        Tone::Diagnosis => style::ACCENT,
        Tone::Prose => style::PLAIN,
    }
}

/// The page's lines, each in its tone's style.
pub fn lines(page: &Page, width: usize) -> Vec<Line> {
    let styled = |(tone, text): (Tone, String)| Line::new(text, style_of(tone));
    page.wrapped(width.min(WIDEST_PROSE)).into_iter().map(styled).collect()
}

pub fn print(page: &Page) -> io::Result<()> {
    print_lines(&lines(page, width()))
}

/// After an empty line.
pub fn print_below(page: &Page) -> io::Result<()> {
    print_lines(&[Line::default()]).and_then(|()| print(page))
}

/// A reader that has seen enough is no error: the command ends its work, with its usual exit code.
pub fn print_lines(lines: &[Line]) -> io::Result<()> {
    ignore_closed_pipe(write(lines))
}

pub fn write(lines: &[Line]) -> io::Result<()> {
    let abilities = Abilities::detect();
    let text: String = lines.iter().map(|line| line.render(abilities) + "\n").collect();
    io::stdout().write_all(text.as_bytes())
}

pub fn ignore_closed_pipe(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// The line that answers the prompt, trimmed and in lower case, unless the input has ended.
pub fn ask(prompt: &str) -> io::Result<Option<String>> {
    eprint!("{prompt} ");
    let mut answer = Vec::new();
    let length = io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut answer)?;
    if length == 0 || !io::stdin().is_terminal() {
        eprintln!();
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&answer).trim().to_lowercase()))
}

/// Whether a person says yes. Text from a pipe is nobody's consent.
pub fn confirm(question: &str) -> Result<bool> {
    ensure!(
        io::stdin().is_terminal(),
        "there is no terminal to ask \"{question}\" on. If the answer is yes, add --yes"
    );
    Ok(matches!(ask(&format!("{question} [y/N]"))?.as_deref(), Some("y" | "yes")))
}

/// A few words on a terminal's error stream, wiped out when this is dropped.
pub struct Notice(Option<&'static str>);

impl Notice {
    pub fn show(text: &'static str) -> Notice {
        Notice(terminal::understands_escapes(&io::stderr()).then(|| {
            eprint!("{text}");
            text
        }))
    }
}

impl Drop for Notice {
    fn drop(&mut self) {
        if let Some(text) = self.0 {
            eprint!("\r{}\r", " ".repeat(text.len()));
        }
    }
}
