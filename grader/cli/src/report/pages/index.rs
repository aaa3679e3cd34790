//! `index.html`: the class at a glance, and a table that leads to each student.

use askama::Template;
use queens_checks::text::escape_controls;
use queens_checks::verdict::Verdict;

use super::attention::{self, Group};
use super::figures::{self, Rates, Spread};
use super::leaderboard::Leaderboard;
use super::mistakes::{self, Common};
use super::parts::{Link, Links, Members, Prose};
use crate::results::{Flag, Results, Row, Status, StepColumn};

const SCRIPT: &str = include_str!("../../../templates/table.js");
/// The rest are folded away.
const MISTAKES_SHOWN: usize = 6;
const RACERS_SHOWN: usize = 10;

#[derive(Template)]
#[template(path = "index.html", whitespace = "minimize")]
struct Index<'a> {
    results: &'a Results,
    class: &'a [Row],
    links: Links<'a>,
    groups: Vec<Group>,
    spread: Option<Spread>,
    rates: Vec<Rates<'a>>,
    mistakes: Vec<Common<'a>>,
    race: Option<Leaderboard>,
    /// The table's steps that have points, and its others, by their indices in a row.
    columns: Vec<(usize, &'a StepColumn)>,
    extras: Vec<(usize, &'a StepColumn)>,
}

pub fn page(results: &Results) -> askama::Result<String> {
    let in_use = results.steps_in_use().into_iter().map(|index| (index, &results.steps[index]));
    let (columns, extras) = in_use.partition(|(_, step)| step.has_points());
    let index = Index {
        results,
        class: &results.students,
        groups: attention::groups(results),
        spread: Spread::of(results),
        rates: figures::rates(results),
        mistakes: mistakes::commonest(results),
        race: Leaderboard::of(results),
        columns,
        extras,
        links: Links::new(&results.students),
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

    /// All that sets a row apart from plain graded work, and why each step lost points.
    fn remarks(&self, row: &Row) -> String {
        let mut remarks =
            Vec::from_iter((row.status != Status::Graded).then(|| row.status.to_string()));
        remarks.extend((row.late && row.penalty == Default::default()).then(|| "late".into()));
        let shown =
            row.flags.iter().filter(|(flag, _)| *flag != Flag::NoReadme).map(|(_, text)| text);
        remarks.extend(shown.chain(&row.adjustments).chain(&row.notes).cloned());
        let mut not_begun = Vec::new();
        for (column, step) in self.results.steps.iter().zip(&row.steps) {
            let (number, judgement) = (column.number, &step.judged.judgement);
            let state = match (judgement.mistake(), &judgement.verdict) {
                (Some(mistake), _) => {
                    remarks.push(mistake.title.clone());
                    continue;
                }
                _ if step.points == column.points => continue,
                _ if !judgement.is_begun() => {
                    not_begun.extend((!column.bonus).then(|| number.to_string()));
                    continue;
                }
                (_, Verdict::Unwritten { .. }) => "is not finished",
                (_, Verdict::Refused(_) | Verdict::Blocked { .. }) => "does not compile",
                _ => "fails a check",
            };
            remarks.push(format!("step {number} {state}"));
        }
        let noun = if not_begun.len() > 1 { "steps" } else { "step" };
        remarks.extend(
            (!not_begun.is_empty()).then(|| format!("{noun} {} not begun", not_begun.join(", "))),
        );
        escape_controls(&remarks.join(" · "))
    }

    /// The name in plain letters, if it has others, for the search.
    fn plain_name(&self, row: &Row) -> Option<String> {
        (!row.student.name.is_ascii())
            .then(|| escape_controls(&deunicode::deunicode(&row.student.name)))
    }
}
