//! A class during a run, and how its rows get their totals.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

use super::added::Addition;
use super::changes::{self, LastRun};
use super::digests;
use super::memory::Memory;
use crate::assignment::Assignment;
use crate::gradebook::worksheet::Times;
use crate::intake::Roster;
use crate::marks::{self, DaysLate, Marks};
use crate::results::{Change, Flag, Results, Row, Status};
use crate::rubric::Rubric;
use crate::student::{Arrival, StudentId};
use crate::submission::Submission;

pub struct Class {
    pub folder: PathBuf,
    pub assignment: &'static dyn Assignment,
    pub rubric: Rubric,
    pub roster: Roster,
    /// From a worksheet that was exported just now.
    pub fresh_times: Times,
    /// What was read: each with its label.
    pub used: Vec<(&'static str, String)>,
    pub warnings: Vec<String>,
    /// From worksheets among the inputs, which may be older than the download.
    pub(super) times: Times,
    pub(super) marks: HashMap<StudentId, Marks>,
    /// Nothing for a class that is not kept.
    pub(super) memory: Option<Mutex<Memory>>,
    pub(super) last_run: Option<LastRun>,
    /// Not yet copied into the folder.
    pub(super) addition: Option<Addition>,
}

impl Class {
    /// One that takes nothing from its folder, and is not remembered there.
    pub fn for_one_run(
        folder: PathBuf,
        assignment: &'static dyn Assignment,
        rubric: Rubric,
        roster: Roster,
    ) -> Class {
        let (fresh_times, used, warnings, times, marks, memory, last_run, addition) =
            Default::default();
        Class {
            folder,
            assignment,
            rubric,
            roster,
            fresh_times,
            used,
            warnings,
            times,
            marks,
            memory,
            last_run,
            addition,
        }
    }

    /// Completes the new row of `roster.students()[index]`, whose steps are scored.
    pub fn score(&self, index: usize, row: &mut Row, submission: &Submission) {
        if row.status == Status::Graded {
            row.code = submission.code();
            row.flags
                .extend(submission.readme.is_none().then(|| (Flag::NoReadme, "no README".into())));
            let (last, first) = (row.student.arrival, self.first_arrival(index, submission));
            if first != last
                && (last.late || last.submitted.is_some())
                && self.rubric.has_a_late_rule()
            {
                let note = "the same work was handed in more than once, and the first time counts";
                row.notes.push(note.into());
            }
            row.student.arrival = first;
            if self.roster.has_work_since_added(index, submission) {
                let why = "the download has work that came after the added work, and the added work \
                           still counts. For the newer work, `add` it, or delete the folder in added/";
                row.flags.push((Flag::MayNotCount, why.into()));
            }
        } else if let (Status::Unreadable(_), Some(mut memory)) = (&row.status, self.memory()) {
            memory.note_undated(&row.student.id, String::new());
        }
        let students = self.roster.students();
        let partner = row
            .student
            .same_as
            .as_ref()
            .and_then(|id| students.binary_search_by(|it| it.id.cmp(id)).ok());
        let earned = row.steps.iter().map(|step| step.points).sum();
        let marks = self.marks_for(row, submission);
        self.rubric.score(row, earned, &marks, partner.map(|index| &students[index]));
    }

    /// What the sheets say, but for a `days_late` that was given for other sources.
    fn marks_for(&self, row: &mut Row, submission: &Submission) -> Marks {
        let mut marks = self.marks.get(&row.student.id).cloned().unwrap_or_default();
        if let Some(mut memory) = self.memory().filter(|_| !matches!(row.status, Status::Fault(_)))
        {
            let outdated = memory.take_outdated(&row.student.id, submission, &mut marks.days_late);
            let is_missed = marks.days_late.is_empty() && row.status == Status::Graded;
            for DaysLate { place, .. } in outdated.iter().filter(|_| is_missed) {
                let why = format!(
                    "days_late in {place} was for earlier work, and does not count. Empty it, or \
                     correct it and make the row's code {}",
                    row.code
                );
                row.flags.push((Flag::MayNotCount, why));
            }
        }
        marks
    }

    fn memory(&self) -> Option<MutexGuard<'_, Memory>> {
        self.memory.as_ref().map(|memory| memory.lock().expect("no panic under this lock"))
    }

    fn first_arrival(&self, index: usize, submission: &Submission) -> Arrival {
        let student = &self.roster.students()[index];
        let (id, sources) =
            (student.same_as.as_ref().unwrap_or(&student.id), submission.sources_id());
        let [mut on_platform, added] = self.roster.arrivals(index, submission);
        if let Some(mut memory) = self.memory() {
            let listed =
                [&self.fresh_times, &self.times].map(|it| on_platform.and(it.get(id).copied()));
            on_platform = memory.first_arrival(id, sources, on_platform, listed);
        }
        Arrival::earliest([on_platform, added]).unwrap_or(student.arrival)
    }

    /// Keeps what `add` brought. The folder must be locked.
    pub fn keep_addition(&mut self) -> Result<()> {
        if let Some(addition) = self.addition.take() {
            let folder = addition.keep(&self.folder)?;
            self.used.push((
                "Kept:",
                format!("{} (to undo this, delete it and grade again)", folder.display()),
            ));
            if let Some(memory) = &mut self.memory {
                let memory = memory.get_mut().expect("no panic under this lock");
                memory.digests[1] = digests::of_folder(&self.folder)?;
            }
        }
        Ok(())
    }

    /// Logs the grades that these results change, before they replace the last ones.
    pub fn log_changes(&self, results: &Results) -> Result<Option<Vec<Change>>> {
        let changes = self.last_run.as_ref().map(|last| last.changes(results));
        changes::append(&self.folder, changes.as_deref().unwrap_or_default())?;
        Ok(changes)
    }

    pub fn remember(&self) -> Result<()> {
        let Some(memory) = self.memory() else { return Ok(()) };
        fs::create_dir_all(self.folder.join(marks::FOLDER))?;
        memory.write(&self.folder)
    }
}
