//! The small parts that several sections of the pages share.

use askama::Template;
use queens_checks::text::escape_controls;

use crate::results::{Row, StepColumn};

/// A student's name, as a link from the index to their feedback.
#[derive(Template)]
#[template(path = "link.html")]
pub struct Link {
    name: String,
    folder: String,
}

impl Link {
    pub fn to(row: &Row) -> Link {
        Link { name: escape_controls(&row.student.name), folder: row.student.id.folder() }
    }
}

/// Some of the class, by their indices in it, in order.
#[derive(Default)]
pub struct Members(Vec<usize>);

impl Members {
    /// More names than this are left to the table.
    pub const MOST_NAMED: usize = 4;

    /// Students are added in order, and count once.
    pub fn add(&mut self, index: usize) {
        if self.0.last() != Some(&index) {
            self.0.push(index);
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, index: usize) -> bool {
        self.0.binary_search(&index).is_ok()
    }

    pub fn names(&self, class: &[Row]) -> Names {
        let named = self.0.iter().take(Members::MOST_NAMED);
        Names {
            links: named.map(|&index| Link::to(&class[index])).collect(),
            more: self.count().saturating_sub(Members::MOST_NAMED),
        }
    }
}

#[derive(Template)]
#[template(path = "names.html")]
pub struct Names {
    links: Vec<Link>,
    more: usize,
}

/// A sentence of ours, in which backticks set off code.
#[derive(Template)]
#[template(path = "prose.html")]
pub struct Prose(pub String);

impl Prose {
    pub fn new(text: &str) -> Prose {
        Prose(escape_controls(text))
    }
}

pub fn heading(step: &StepColumn) -> String {
    format!("Step {}: {}", step.number, step.title)
}

/// `part` as a percentage of `whole`, rounded down so that only all of it is 100.
pub fn percent(part: impl Into<f64>, whole: impl Into<f64>) -> usize {
    let [part, whole] = [part.into(), whole.into()].map(|value| (value * 100.0).round() as usize);
    (part * 100).checked_div(whole).unwrap_or(100)
}
