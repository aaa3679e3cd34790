//! The `grade` command: from a download to a folder of results.

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, thread};

use anyhow::Result;
use queens_checks::scheme::{Deliverable, Worth};
use queens_runner::{BuildContext, Launcher, Unconfined};
use rayon::prelude::*;

use crate::assignment::{Assignment, Grader};
use crate::cache::Cache;
use crate::intake::{self, Roster};
use crate::out_folder::OutFolder;
use crate::progress::Progress;
use crate::report;
use crate::results::{self, Mark, Marked, Results, Row, Run, Status, StepColumn, StepRow};
use crate::rubric::Rubric;
use crate::sandbox::Sandbox;
use crate::student::Student;
use crate::submission::Submission;
use crate::work_folder::{WorkFolder, check_temporary_folder};

/// What to grade, and how.
pub struct Request {
    pub inputs: Vec<PathBuf>,
    pub out: PathBuf,
    pub assignment: &'static dyn Assignment,
    pub rubric: Rubric,
    /// How many submissions to grade at once. The default is one for each core.
    pub jobs: Option<NonZeroUsize>,
    pub confinement: Confinement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Sandbox,
    /// For root without Landlock. The temporary folder must be one of our own.
    SeparateUser,
    None,
}

/// Grades the class and writes every output.
pub fn run(request: &Request) -> Result<Run> {
    run_on(|| intake::list(&request.inputs, &request.out), request)
}

/// The same, for a class that `list` gives in place of the request's inputs.
pub fn run_on(list: impl FnOnce() -> Result<Roster>, request: &Request) -> Result<Run> {
    let Request { assignment, rubric, confinement, .. } = request;
    let toolchain = assignment.toolchain()?;
    check_temporary_folder()?;
    let launcher: Arc<dyn Launcher> = match confinement {
        Confinement::Sandbox => Arc::new(Sandbox::detect()?),
        Confinement::SeparateUser => Arc::new(Sandbox::separate_user(&env::temp_dir())?),
        Confinement::None => Arc::new(Unconfined),
    };
    let roster = list()?;
    let mut warnings = rubric.warnings_for(roster.students())?;
    warnings.extend(roster.ignored.iter().map(|name| format!("Not a submission: {name}")));

    let out = OutFolder::open(&request.out)?;
    let work = WorkFolder::new(&out)?;
    let (limits, scheme) = (rubric.limits(), rubric.scheme());
    let context = BuildContext { launcher, limits, ..BuildContext::unconfined(work.path()) };
    let grader = assignment.grader(context, rubric.seed())?;
    let cache =
        Cache::new(&out, &(&toolchain, rubric.seed(), format!("{limits:?} {confinement:?}")));
    let column = |step: &dyn Deliverable| {
        let Worth { points, bonus } = scheme.worth(step);
        StepColumn { number: step.number(), title: step.title().into(), points, bonus }
    };
    let (format, max, steps) =
        (results::FORMAT, scheme.max(), scheme.steps().map(column).collect());
    let mut results = Results { format, toolchain, max, steps, students: Vec::new() };

    let jobs = request.jobs.map_or_else(thread::available_parallelism, Ok)?;
    let class = roster.students();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get().min(class.len())).build()?;
    // One at a time, so that a slow submission holds up no other.
    let each = || (0..class.len()).into_par_iter().with_max_len(1);
    let progress = Progress::new(Progress::GRADING, class.len());
    // This pass only fills the cache. Holding its rows would slow every process that we start,
    // since a fork copies our page tables. The next pass reads them back, and retries any fault.
    let is_unchanged = |&index: &usize| {
        let (marks, _) = mark(&*grader, &cache, &roster, index);
        progress.advance();
        marks.is_ok_and(|(_, was_stored)| was_stored)
    };
    let reused = pool.install(|| each().filter(is_unchanged).count());
    drop(progress);

    let write_feedback = |row: &Row, submission: &Submission| {
        report::write_feedback(
            &out,
            &report::Feedback { results: &results, scheme, row, submission },
        )
    };
    let finish = |index| {
        let (marks, submission) = mark(&*grader, &cache, &roster, index);
        let row = row(rubric, &class[index], marks.map(|(marks, _)| marks), &submission);
        write_feedback(&row, &submission).map(|()| row)
    };
    let mut rows = pool.install(|| each().map(finish).collect::<Result<Vec<Row>>>())?;
    if let Some(race) = grader.race(&cache) {
        warnings.extend(race.run(&roster, &mut rows, write_feedback)?);
    }
    results.students = rows;

    warnings.extend(report::write_class(&out, &results, scheme)?);
    warnings.extend(out.warnings());
    Ok(Run { results, out: request.out.clone(), reused, warnings })
}

/// The marks and whether an earlier run stored them, or else a status: whatever goes wrong with one
/// submission, the class goes on.
fn mark(
    grader: &dyn Grader,
    cache: &Cache,
    roster: &Roster,
    index: usize,
) -> (Result<(Marked, bool), Status>, Submission) {
    let failed = |status| (Err(status), Submission::default());
    let attempt = || match roster.read(index) {
        Ok(submission) => (grader.mark(&submission, cache), submission),
        Err(cause) => failed(Status::Unreadable(cause.to_string())),
    };
    let bug = |_| failed(Status::Fault("a bug in the grader. Please report it".into()));
    panic::catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(bug)
}

fn row(
    rubric: &Rubric,
    student: &Student,
    marks: Result<Marked, Status>,
    submission: &Submission,
) -> Row {
    let (status, Marked { marks, notes }) =
        marks.map_or_else(|status| (status, Marked::default()), |marks| (Status::Graded, marks));
    let scheme = rubric.scheme();
    let scored =
        |(step, mark): (_, Mark)| StepRow { points: scheme.earned(step, &mark.judgement), mark };
    let steps: Vec<StepRow> = scheme.steps().zip(marks).map(scored).collect();
    let earned = (status == Status::Graded).then(|| steps.iter().map(|step| step.points).sum());
    let grade = rubric.grade(student, earned);
    Row {
        student: student.clone(),
        status,
        total: grade.total,
        late: grade.late,
        overridden: grade.overridden,
        adjustments: grade.adjustments,
        notes: [&student.notes[..], &submission.notes, &notes].concat(),
        steps,
        race: None,
    }
}
