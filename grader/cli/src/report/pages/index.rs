//! `index.html`: the class at a glance, and a table that leads to each student.

use askama::Template;
use queens_checks::text::escape_controls;

use super::attention::{self, Group};
use super::figures::{self, Rates, Spread};
use super::leaderboard::Leaderboard;
use super::mistakes::{self, Common};
use super::parts::{Link, Members, Prose};
use crate::results::{Results, Row, Status, StepColumn};

const SCRIPT: &str = include_str!("../../../templates/table.js");
/// The rest are folded away.
const MISTAKES_SHOWN: usize = 6;
const RACERS_SHOWN: usize = 10;

#[derive(Template)]
#[template(path = "index.html", whitespace = "minimize")]
struct Index<'a> {
    results: &'a Results,
    class: &'a [Row],
    groups: Vec<Group>,
    spread: Option<Spread>,
    rates: Vec<Rates<'a>>,
    mistakes: Vec<Common<'a>>,
    race: Option<Leaderboard>,
    /// The table's steps, by their indices in a row.
    columns: Vec<(usize, &'a StepColumn)>,
}

pub fn page(results: &Results) -> askama::Result<String> {
    let columns = results.steps_in_use().into_iter();
    let index = Index {
        results,
        class: &results.students,
        groups: attention::groups(results),
        spread: Spread::of(results),
        rates: figures::rates(results),
        mistakes: mistakes::commonest(results),
        race: Leaderboard::of(results),
        columns: columns.map(|index| (index, &results.steps[index])).collect(),
    };
    index.render()
}

impl Index<'_> {
    fn needing_attention(&self) -> usize {
        let is_listed = |&index: &usize| self.groups.iter().any(|group| group.members.has(index));
        (0..self.class.len()).filter(is_listed).count()
    }

    /// The values of the table's filter that show the student at this index.
    fn filters_of(&self, index: &usize) -> String {
        let groups = self.groups.iter().map(|group| &group.members);
        let mistakes = self.mistakes.iter().map(|common| &common.members);
        let holding = |kind: &str, sets: Vec<&Members>| -> String {
            let numbers = (0..sets.len()).filter(|&number| sets[number].has(*index));
            numbers.map(|number| format!(" {kind}-{number}")).collect()
        };
        holding("concern", groups.collect()) + &holding("mistake", mistakes.collect())
    }

    /// All that sets a row apart from plain graded work, and the mistakes named in it.
    fn remarks(&self, row: &Row) -> String {
        let status = (row.status != Status::Graded).then(|| row.status.to_string());
        let late = (row.late && row.adjustments.is_empty()).then(|| "late".into());
        let said = row.adjustments.iter().chain(&row.notes).cloned();
        let mistakes = row.steps.iter().filter_map(|step| step.mark.judgement.mistake());
        let titles = mistakes.map(|mistake| mistake.title.clone());
        let remarks: Vec<String> =
            status.into_iter().chain(late).chain(said).chain(titles).collect();
        escape_controls(&remarks.join(" · "))
    }
}
