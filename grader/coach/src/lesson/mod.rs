//! `queens lesson`: the book as web pages that need no server, opened at a step's lesson.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use queens_checks::report::Tone;
use queens_checks::step::Step;
use queens_checks::text::anchor;
use queens_runner::write_files;

use crate::console;
use crate::workspace::Workspace;

const SITE: &str = "target/lessons";
const CONTENTS: &str = "SUMMARY.md";

pub fn run(step: Option<&'static Step>) -> Result<()> {
    let workspace = Workspace::find()?;
    let lesson = workspace.step(step)?.lesson();
    ensure!(
        workspace.root.join(&lesson).is_file(),
        "{lesson} is missing. Copy the `docs` folder from your handout again"
    );
    let (docs, site) = (workspace.root.join("docs"), workspace.root.join(SITE));
    let contents = fs::read_to_string(docs.join(CONTENTS)).unwrap_or_default();
    write_site(&docs, &site, "", &contents)
        .with_context(|| format!("the pages could not be written to {}", site.display()))?;

    let page = site.join(lesson.trim_start_matches("docs/")).with_extension("html");
    let is_opened = io::stdout().is_terminal() && open::that_detached(&page).is_ok();
    let text = if is_opened {
        "The lesson opens in your browser. If it does not, open this file:"
    } else {
        "Open this file in your browser:"
    };
    let mut message = console::paragraph(Tone::Prose, text);
    message.quote(&page.to_string_lossy());
    Ok(console::print(&message)?)
}

/// Markdown becomes a page, and all else is copied. `up` is the way from `from` to the book's top.
fn write_site(from: &Path, to: &Path, up: &str, contents: &str) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name());
        if entry.file_type()?.is_dir() {
            write_site(&path, &to.join(name), &format!("../{up}"), contents)?;
        } else if path.extension().is_some_and(|ending| ending == "md") {
            let markdown = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            write_files(
                to,
                [(Path::new(&name).with_extension("html"), page(&markdown, up, contents))],
            )?;
        } else {
            write_files(to, [(name, fs::read(path)?)])?;
        }
    }
    Ok(())
}

fn page(markdown: &str, up: &str, contents: &str) -> String {
    let mut title = String::new();
    let first_line = markdown.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
    html::push_html(&mut title, [Event::Text(first_line.into())].into_iter());
    let parts = [
        title,
        up.into(),
        include_str!("page.css").into(),
        as_html(contents, up),
        as_html(markdown, ""),
        up.into(),
    ];
    include_str!("page.html")
        .split("{}")
        .zip(parts.into_iter().chain([String::new()]))
        .flat_map(|(text, part)| [text.into(), part])
        .collect()
}

/// With its links leading to pages, from `up`, and with an anchor on each heading.
fn as_html(markdown: &str, up: &str) -> String {
    let mut events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    for at in 0..events.len() {
        let (event, rest) = events[at..].split_first_mut().expect("there is an event here");
        match event {
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                *dest_url = format!("{up}{}", dest_url.replace(".md", ".html")).into();
            }
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(&heading(rest)).into()),
            _ => {}
        }
    }
    let mut text = String::new();
    html::push_html(&mut text, events.into_iter());
    text
}

/// The words of the heading that these events are in.
fn heading(events: &[Event]) -> String {
    let inside = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = inside.filter_map(|event| {
        if let Event::Text(text) | Event::Code(text) = event { Some(&**text) } else { None }
    });
    String::from_iter(words)
}
