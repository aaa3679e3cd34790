//! The class's named mistakes, each with an example to teach from.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_checks::drawing::Drawing;
use queens_checks::mistake::Mistake;
use queens_checks::text::escape_lines;
use queens_checks::verdict::{Failure, Verdict};

use super::blocks::Block;
use super::board::Board;
use super::parts::{Members, heading};
use crate::results::{Results, Row};

/// The start of a compile error or a difference in text is example enough.
const MOST_QUOTED_LINES: usize = 10;

/// One mistake in one step.
pub struct Common<'a> {
    pub step: String,
    pub members: Members,
    /// The one of the example. Only the mistake's title holds for the others too.
    pub student: &'a Row,
    pub mistake: &'a Mistake,
    example: &'a Verdict,
}

/// The commonest first, and then in the order of the steps.
pub fn commonest(results: &Results) -> Vec<Common<'_>> {
    let mut found: BTreeMap<(u8, &str), Common> = BTreeMap::new();
    for (index, row) in results.students.iter().enumerate() {
        for (column, step) in results.steps.iter().zip(&row.steps) {
            let judgement = &step.judged.judgement;
            let Some(mistake) = judgement.mistake() else { continue };
            let example = &judgement.verdict;
            let common = found.entry((column.number, &mistake.id)).or_insert_with(|| Common {
                step: heading(column),
                members: Members::default(),
                student: row,
                mistake,
                example,
            });
            common.members.add(index);
            let size = |verdict| drawing(verdict).map_or(usize::MAX, |it| it.position.size());
            if size(example) < size(common.example) {
                (common.student, common.mistake, common.example) = (row, mistake, example);
            }
        }
    }
    let mut found: Vec<Common> = found.into_values().collect();
    found.sort_by_key(|common| Reverse(common.members.count()));
    found
}

impl Common<'_> {
    pub fn failure(&self) -> Option<&Failure> {
        if let Verdict::Failed(failure) = self.example { Some(failure) } else { None }
    }

    pub fn board(&self) -> Option<Board> {
        drawing(self.example).cloned().map(|drawing| Board { drawing })
    }

    pub fn quote(&self) -> Option<Block> {
        let start = |text: &str| escape_lines(text.lines().take(MOST_QUOTED_LINES));
        Some(match self.example {
            Verdict::Refused(error) => Block::Quote(start(&error.message)),
            _ => Block::Diff(start(self.failure()?.got.diff.as_ref()?)),
        })
    }
}

fn drawing(verdict: &Verdict) -> Option<&Drawing> {
    let Verdict::Failed(failure) = verdict else { return None };
    failure.got.drawing.as_ref().or(failure.exhibit.drawing())
}
