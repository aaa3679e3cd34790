//! Watch mode's layout: the steps on top, the keys at the bottom, and a page that scrolls between.

use queens_checks::points::Points;
use queens_checks::report::{self, Page, Tone};
use queens_checks::step::Step;

use super::session::Session;
use crate::console;
use crate::progress::Badge;
use crate::terminal::{Key, Line, Size, style};

/// The top of the screen gives way rather than leave the page fewer rows than this.
const FEWEST_PAGE_ROWS: usize = 6;
const SPACING: &str = "   ";

/// Which part of the page is on show.
#[derive(Default)]
pub struct Scroll {
    top: usize,
    /// How many rows the page had in the last drawing.
    rows: usize,
}

impl Scroll {
    /// Whether it is a key that scrolls.
    pub fn press(&mut self, key: Key) -> bool {
        let screenful = self.rows.saturating_sub(1).max(1);
        self.top = match key {
            Key::Up | Key::Char('k') => self.top.saturating_sub(1),
            Key::Down | Key::Char('j') => self.top.saturating_add(1),
            Key::PageUp => self.top.saturating_sub(screenful),
            Key::PageDown | Key::Char(' ') => self.top.saturating_add(screenful),
            Key::Home => 0,
            Key::End => usize::MAX,
            _ => return false,
        };
        true
    }
}

pub fn screen(
    session: &Session,
    page: &Page,
    keys: &[(String, String)],
    scroll: &mut Scroll,
    Size { width, height }: Size,
) -> Vec<Line> {
    let key = |(name, meaning): &(String, String)| {
        Line::new(name, style::ACCENT).then(format!(" {meaning}"), style::PLAIN)
    };
    let keys = flow(keys.iter().map(key), width);
    let mut lines = top(session, width);
    lines.truncate(height.saturating_sub(keys.len() + 1 + FEWEST_PAGE_ROWS).max(1));

    let page = console::lines(page, width).into_iter().flat_map(|line| line.folded(width));
    let page: Vec<Line> = page.collect();
    scroll.rows = height.saturating_sub(lines.len() + 1 + keys.len());
    let hidden = page.len().saturating_sub(scroll.rows);
    scroll.top = scroll.top.min(hidden);
    let page = page.into_iter().skip(scroll.top).chain(std::iter::repeat(Line::default()));
    lines.extend(page.take(scroll.rows));

    let more = match (scroll.top, hidden - scroll.top) {
        (0, 0) => String::new(),
        (above, 0) => format!(" {above} more above: Up "),
        (_, below) => format!(" {below} more below: Down or Space "),
    };
    lines.push(rule(&more, width));
    lines.extend(keys);
    lines
}

fn top(session: &Session, width: usize) -> Vec<Line> {
    let status = match session.checking() {
        Some(step) => Line::new(format!("checking step {}...", step.number), style::ACCENT),
        None => Line::new("waiting for a save", style::DIM),
    };
    let title = Line::new(format!("Queens: {}", session.score()), style::BOLD);
    let mut lines = flow([title, status], width);
    let is_listed =
        |step: &&&Step| !session.workspace.scheme().worth(**step).bonus || session.is_shown(step);
    lines
        .extend(flow(session.steps.iter().filter(is_listed).map(|step| tab(session, step)), width));
    let path = Line::new("Edit: ", style::DIM).then(session.shown().main_file(), style::PLAIN);
    lines.extend(path.folded(width));
    // They stay in view while the report scrolls.
    let scheme = session.workspace.scheme();
    let failing = session.status(session.shown()).filter(|it| {
        it.waits_on.is_none() && it.judgement.was_asked() && !scheme.passes(&it.judgement)
    });
    let checks = failing.map_or(Vec::new(), |it| report::checks(it.step, &it.judgement, scheme));
    let marks = checks.iter().fold(Line::new("Checks:", style::DIM), |line, (tone, mark, _)| {
        line.then(format!(" {mark}"), console::style_of(*tone))
    });
    let first = checks.iter().find(|(tone, ..)| *tone == Tone::Bad);
    lines.extend(first.into_iter().flat_map(|_| marks.clone().folded(width)));
    lines.push(rule(
        &first.map_or(String::new(), |(.., title)| format!(" first to fail: {title} ")),
        width,
    ));
    lines
}

/// A step's number, state and points. The step on show is in brackets.
fn tab(session: &Session, step: &Step) -> Line {
    let scheme = session.workspace.scheme();
    let (mut text, mut style) = (format!("{} ...", step.number), style::DIM);
    if let Some(status) = session.status(step).filter(|_| !session.is_stale(step)) {
        let badge = Badge::of(status, scheme);
        (text, style) =
            (format!("{} {}", step.number, badge.word()), console::style_of(badge.tone()));
        let points = scheme.worth(step).points;
        if points != Points::default() {
            text += &format!(" {}/{points}", scheme.earned(step, &status.judgement));
        }
    }
    Line::new(if session.is_shown(step) { format!("[{text}]") } else { text }, style)
}

fn rule(caption: &str, width: usize) -> Line {
    let rest = "-".repeat(width.saturating_sub(caption.len() + 2));
    Line::new("--", style::DIM).then(caption, style::BOLD).then(rest, style::DIM)
}

/// As many of the items on each line as fit.
fn flow(items: impl IntoIterator<Item = Line>, width: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        let line = lines.pop_if(|line| line.width() + SPACING.len() + item.width() <= width);
        lines.push(match line {
            Some(line) => line.then(SPACING, style::PLAIN).join(item),
            None => item,
        });
    }
    lines
}
