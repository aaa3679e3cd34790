//! The small parts that several sections of the pages share.

use std::collections::HashMap;

use askama::Template;
use queens_checks::text::escape_controls;

use crate::results::{Row, StepColumn};

/// A student's name, as a link from the index to their feedback.
#[derive(Template)]
#[template(path = "link.html")]
pub struct Link {
    name: String,
    /// For a student whom the name does not tell from another.
    id: Option<String>,
    folder: String,
}

/// The class, to link to.
pub struct Links<'a> {
    class: &'a [Row],
    name_counts: HashMap<String, usize>,
}

impl<'a> Links<'a> {
    pub fn new(class: &'a [Row]) -> Self {
        let mut name_counts = HashMap::new();
        class
            .iter()
            .for_each(|row| *name_counts.entry(row.student.name.to_lowercase()).or_default() += 1);
        Links { class, name_counts }
    }

    pub fn to(&self, row: &Row) -> Link {
        let is_shared = self.name_counts[&row.student.name.to_lowercase()] > 1;
        Link {
            id: is_shared.then(|| escape_controls(row.student.id.as_ref())),
            ..Link::by_name(row)
        }
    }
}

impl Link {
    pub fn by_name(row: &Row) -> Link {
        Link { name: escape_controls(&row.student.name), id: None, folder: row.student.id.folder() }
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

    pub fn names(&self, links: &Links) -> Names {
        let named = self.0.iter().take(Members::MOST_NAMED);
        Names {
            links: named.map(|&index| links.to(&links.class[index])).collect(),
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
    part.saturating_mul(100).checked_div(whole).unwrap_or(100)
}
