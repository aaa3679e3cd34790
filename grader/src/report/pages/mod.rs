//! The web pages. Their markup, styles and script are in `grader/templates/`, which escapes all
//! that it is given.

mod attention;
mod blocks;
mod board;
mod feedback;
mod figures;
mod highlight;
mod index;
mod leaderboard;
mod listing;
mod mistakes;

use askama::Template;
use queens_checks::report::{harmless, harmless_lines};

pub(super) use self::feedback::page as feedback;
pub(super) use self::index::page as index;
use crate::results::{Row, StepColumn};

/// A student's name, as a link from the index to their feedback.
#[derive(Template)]
#[template(path = "link.html")]
pub struct Link {
    name: String,
    folder: String,
}

impl Link {
    fn to(row: &Row) -> Link {
        Link { name: harmless(&row.student.name), folder: row.student.id.folder() }
    }
}

/// Some of the class, by their places in it, in order.
#[derive(Default)]
pub struct Members(Vec<usize>);

impl Members {
    /// More names than this are left to the table.
    const MOST_NAMED: usize = 4;

    /// Students are added in order, and count once.
    fn add(&mut self, place: usize) {
        if self.0.last() != Some(&place) {
            self.0.push(place);
        }
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn has(&self, place: usize) -> bool {
        self.0.binary_search(&place).is_ok()
    }

    fn names(&self, class: &[Row]) -> Names {
        let named = self.0.iter().take(Members::MOST_NAMED);
        Names {
            links: named.map(|&place| Link::to(&class[place])).collect(),
            more: self.count().saturating_sub(Members::MOST_NAMED),
        }
    }
}

#[derive(Template)]
#[template(path = "names.html")]
struct Names {
    links: Vec<Link>,
    more: usize,
}

/// A sentence of ours, in which backticks set off code.
#[derive(Template)]
#[template(path = "prose.html")]
pub struct Prose(String);

impl Prose {
    fn new(text: &str) -> Prose {
        Prose(harmless(text))
    }
}

fn heading(step: &StepColumn) -> String {
    format!("Step {}: {}", step.number, step.title)
}

/// `part` as a percentage of `whole`, rounded down so that only all of it is 100.
fn percent(part: impl Into<f64>, whole: impl Into<f64>) -> usize {
    let [part, whole] = [part.into(), whole.into()].map(|value| (value * 100.0).round() as usize);
    (part * 100).checked_div(whole).unwrap_or(100)
}
