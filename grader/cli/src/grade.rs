//! The `grade` command: from a download to a folder of results.

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use anyhow::{Result, ensure};
use queens_checks::scheme::{Deliverable, Worth};
use queens_runner::BuildContext;

use crate::assignment::Grader;
use crate::cache::Cache;
use crate::class::Class;
use crate::intake::Roster;
use crate::out_folder::OutFolder;
use crate::progress::Progress;
use crate::results::{
    self, Flag, Judged, JudgedStep, Results, Row, Run, Status, StepColumn, StepRow,
};
use crate::sandbox::Sandbox;
use crate::submission::Submission;
use crate::work_folder::{WorkFolder, check_temporary_folder};
use crate::{parallel, report};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Sandbox,
    /// For code of our own.
    IfPossible,
    None,
}

/// Grades the class, `jobs` submissions at once or else one for each core, and writes every output.
pub fn run(mut class: Class, confinement: Confinement, jobs: Option<NonZeroUsize>) -> Result<Run> {
    let toolchain = class.assignment.toolchain()?;
    check_temporary_folder()?;
    let out = OutFolder::open(&class.folder)?;
    let work = WorkFolder::new(&out)?;
    let mut context = BuildContext::unconfined(work.path());
    match (confinement != Confinement::None).then(|| Sandbox::open(work.path())) {
        Some(Ok(sandbox)) => {
            context.folder = sandbox.work_folder().into();
            context.launcher = Arc::new(sandbox);
        }
        Some(Err(unavailable)) if confinement == Confinement::Sandbox => Err(unavailable)?,
        _ => {}
    }
    class.keep_addition()?;
    let Class { assignment, rubric, roster, .. } = &class;
    let (limits, scheme) = (rubric.limits(), rubric.scheme());
    let grader = assignment.grader(BuildContext { limits, ..context }, scheme, rubric.seed())?;
    let numbers = Vec::from_iter(scheme.steps().map(|step| step.number()));
    let settings = format!("{limits:?} {confinement:?} {:?}", scheme.own_checks);
    let cache = Cache::new(&out, &(&toolchain, rubric.seed(), numbers, settings));
    let column = |step: &dyn Deliverable| {
        let Worth { points, bonus } = scheme.worth(step);
        StepColumn { number: step.number(), title: step.title().into(), points, bonus }
    };
    let (format, max, steps) =
        (results::FORMAT, rubric.max(), scheme.steps().map(column).collect());
    let results =
        Results { format, toolchain, max, steps, manual: rubric.manual(), students: Vec::new() };

    let count = roster.students().len();
    let progress = Progress::new(Progress::GRADING, count);
    // This pass only fills the cache. Holding its rows would slow every process that we start,
    // since a fork copies our page tables. The next pass reads them back, and retries any fault.
    let is_unchanged = |index| {
        let (judged, _) = judge(&*grader, &cache, roster, index);
        progress.advance();
        judged.is_ok_and(|(_, was_stored)| was_stored)
    };
    let reused = parallel::map(jobs, count, is_unchanged).into_iter().filter(|it| *it).count();
    drop(progress);

    let write_feedback = |row: &Row, submission: &Submission| {
        report::write_feedback(
            &out,
            &report::Feedback { results: &results, scheme, row, submission },
        )
    };
    let finish = |index| {
        let (judged, submission) = judge(&*grader, &cache, roster, index);
        let mut row = row(&class, index, judged.map(|(judged, _)| judged), &submission);
        class.score(index, &mut row, &submission);
        write_feedback(&row, &submission).map(|()| row)
    };
    let mut students: Vec<Row> =
        parallel::map(jobs, count, finish).into_iter().collect::<Result<_>>()?;
    let race = grader.race(&cache).map(|race| race.run(roster, &mut students, write_feedback));
    let unraced = race.transpose()?.unwrap_or_default();
    class.warnings.extend(unraced);
    Ok(Run { reused, ..publish(class, &out, Results { students, ..results })? })
}

/// Works out the totals of the class's last `results` again, and runs no code.
pub fn score_again(class: Class, mut results: Results) -> Result<Run> {
    let (out, Class { roster, rubric, .. }) = (OutFolder::open(&class.folder)?, &class);
    let changed =
        "the submissions have changed since the last run. Run `queens-grader grade` first";
    let old = std::mem::take(&mut results.students);
    let ids = roster.students().iter().map(|student| &student.id);
    ensure!(ids.eq(old.iter().map(|row| &row.student.id)), changed);
    let mut scored = Vec::new();
    for (index, Row { status, notes, steps, code, mut flags, race, .. }) in
        old.into_iter().enumerate()
    {
        let submission = roster.read(index).unwrap_or_default();
        flags.retain(|(flag, _)| *flag == Flag::LikeOurs);
        let mut row =
            Row { notes, steps, flags, race, ..Row::new(roster.students()[index].clone(), status) };
        class.score(index, &mut row, &submission);
        ensure!(row.code == code, changed);
        row.notes.dedup();
        scored.push((row, submission));
    }
    for (row, submission) in &scored {
        report::write_feedback(
            &out,
            &report::Feedback { results: &results, scheme: rubric.scheme(), row, submission },
        )?;
    }
    results.students = scored.into_iter().map(|(row, _)| row).collect();
    publish(class, &out, results)
}

fn publish(mut class: Class, out: &OutFolder, results: Results) -> Result<Run> {
    let changes = class.log_changes(&results)?;
    class.warnings.extend(report::write_class(out, &results, class.rubric.scheme())?);
    class.remember()?;
    class.warnings.extend(out.warnings());
    let Class { folder, used, warnings, .. } = class;
    Ok(Run { results, out: folder, reused: 0, used, changes, warnings })
}

/// The judgements and whether an earlier run stored them, or else a status: whatever goes wrong with
/// one submission, the class goes on.
fn judge(
    grader: &dyn Grader,
    cache: &Cache,
    roster: &Roster,
    index: usize,
) -> (Result<(Judged, bool), Status>, Submission) {
    let failed = |status| (Err(status), Submission::default());
    let attempt = || match roster.read(index) {
        Ok(submission) => (grader.grade(&submission, cache), submission),
        Err(cause) => failed(Status::Unreadable(cause.to_string())),
    };
    let bug = |_| failed(Status::Fault("a bug in the grader. Please report it".into()));
    panic::catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(bug)
}

/// With the points of its steps, and no total yet.
fn row(
    class: &Class,
    index: usize,
    judged: Result<Judged, Status>,
    submission: &Submission,
) -> Row {
    let (student, scheme) = (&class.roster.students()[index], class.rubric.scheme());
    let (status, Judged { steps, notes, copies }) =
        judged.map_or_else(|status| (status, Judged::default()), |judged| (Status::Graded, judged));
    let scored = |(step, mut judged): (_, JudgedStep)| {
        scheme.weigh(step, &mut judged.judgement);
        StepRow { points: scheme.earned(step, &judged.judgement), judged }
    };
    Row {
        notes: [&student.notes[..], &submission.notes, &notes].concat(),
        steps: scheme.steps().zip(steps).map(scored).collect(),
        flags: copies.into_iter().map(|copy| (Flag::LikeOurs, copy)).collect(),
        ..Row::new(student.clone(), status)
    }
}
