//! The links between a handout's pages.

use std::ops::Range;

use anyhow::{Result, bail};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::new_folder::Files;

/// Takes a page out, with its line of the contents. Links to it become plain words.
pub(super) fn remove_page(files: &mut Files, gone: &str) {
    files.remove(gone);
    for (page, bytes) in files.iter_mut().filter(|(path, _)| path.ends_with(".md")) {
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        while let Some((span, _)) = within(page, &text).into_iter().find(|(_, to)| to == gone) {
            let words = text[span.clone()][1..].rsplit_once(']').unwrap_or_default().0.to_owned();
            let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
            let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1);
            let around = [&text[start..span.start], &text[span.end..end]].concat();
            match page.ends_with("SUMMARY.md") && ["", "-", "*"].contains(&around.trim()) {
                true => text.replace_range(start..end, ""),
                false => text.replace_range(span, &words),
            }
        }
        *bytes = text.into();
    }
}

/// Fails if the page links to a file that the handout lacks.
pub(super) fn check(files: &Files, page: &str) -> Result<()> {
    if !page.ends_with(".md") {
        return Ok(());
    }
    let text = String::from_utf8_lossy(&files[page]);
    for (span, target) in within(page, &text) {
        let folder = format!("{target}/");
        if !files.keys().any(|path| *path == target || path.starts_with(&folder)) {
            bail!("{} leads to {target}, which is not in the handout", &text[span]);
        }
    }
    Ok(())
}

/// Where each link or image stands, and the path in the handout that it leads to.
fn within(page: &str, text: &str) -> Vec<(Range<usize>, String)> {
    let link = |(event, span)| {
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
        Some((span, parts.join("/").replace("%20", " ")))
    };
    Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter().filter_map(link).collect()
}
