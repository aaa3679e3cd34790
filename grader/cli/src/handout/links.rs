//! The links between a handout's pages.

use std::ops::Range;

use anyhow::{Result, bail};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::new_folder::Files;

/// A link or an image.
struct Link {
    span: Range<usize>,
    /// The part between its first brackets.
    words: Range<usize>,
    /// The path in the handout that it leads to.
    target: String,
}

/// Takes a page out, with its line of the contents. Links to it become plain words.
pub(super) fn remove_page(files: &mut Files, gone: &str) {
    files.remove(gone);
    for (page, bytes) in files.iter_mut().filter(|(path, _)| path.ends_with(".md")) {
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        // Each edit moves what follows it, and an image may stand inside a link. So read it again.
        while let Some(link) = within(page, &text).into_iter().rfind(|link| link.target == gone) {
            match whole_entry(&text, &link.span).filter(|_| page.ends_with("SUMMARY.md")) {
                Some(line) => text.replace_range(line, ""),
                None => {
                    let words = text[link.words].to_owned();
                    text.replace_range(link.span, &words);
                }
            }
        }
        *bytes = text.into();
    }
}

/// The line that holds `span`, if there is nothing else on it but a list's marker.
fn whole_entry(text: &str, span: &Range<usize>) -> Option<Range<usize>> {
    let before = text[..span.start].rsplit('\n').next()?;
    let after = text[span.end..].split_inclusive('\n').next().unwrap_or_default();
    (matches!(before.trim(), "" | "-" | "*" | "+") && after.trim().is_empty())
        .then(|| span.start - before.len()..span.end + after.len())
}

/// Fails if the page links to a file that the handout lacks.
pub(super) fn check(files: &Files, page: &str) -> Result<()> {
    if !page.ends_with(".md") {
        return Ok(());
    }
    let text = String::from_utf8_lossy(&files[page]);
    for Link { span, target, .. } in within(page, &text) {
        let folder = format!("{target}/");
        if !files.keys().any(|path| *path == target || path.starts_with(&folder)) {
            bail!("{} leads to {target}, which is not in the handout", &text[span]);
        }
    }
    Ok(())
}

/// Those that lead to a file.
fn within(page: &str, text: &str) -> Vec<Link> {
    let events = Vec::from_iter(Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter());
    let link = |(index, (event, span)): (usize, &(Event, Range<usize>))| {
        let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
            return None;
        };
        let address =
            dest_url.split('#').next().filter(|it| !it.is_empty() && !it.contains([':', '@']))?;
        let mut parts = Vec::from_iter(page.split('/'));
        parts.pop();
        for part in address.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                name => parts.push(name),
            }
        }
        let start = span.start + text[span.clone()].find('[')? + 1;
        // Its own end is the next event with its span.
        let inside = events[index + 1..].iter().take_while(|(_, inner)| inner != span);
        let words = start..inside.map(|(_, inner)| inner.end).fold(start, usize::max);
        Some(Link { span: span.clone(), words, target: parts.join("/").replace("%20", " ") })
    };
    events.iter().enumerate().filter_map(link).collect()
}
