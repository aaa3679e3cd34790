//! The `grade` command: from a download to a folder of results.

mod assignment;
mod cache;
mod marking;
mod progress;
mod work_folder;

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

use anyhow::Result;
use queens_checks::scheme::Scheme;
use queens_runner::{BuildContext, Launcher, Unconfined};

use self::assignment::{Bench, Compiler, Marker};
pub(crate) use self::cache::Cache;
pub(crate) use self::progress::Progress;
use self::work_folder::WorkFolder;
pub(crate) use self::work_folder::check_temporary_folder;
use crate::intake::{self, Roster, Student, Submission};
use crate::out_folder::OutFolder;
use crate::race::Race;
use crate::report;
use crate::results::{self, Mark, Marked, Results, Row, Status, StepColumn, StepRow};
use crate::rubric::Rubric;
use crate::sandbox::Sandbox;

/// What to grade, and how.
pub struct Request {
    pub inputs: Vec<PathBuf>,
    pub out: PathBuf,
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

/// A finished run.
pub struct Run {
    pub results: Results,
    pub out: PathBuf,
    /// How many submissions were unchanged since an earlier run.
    pub reused: usize,
    pub warnings: Vec<String>,
}

/// Grades the class and writes every output.
pub fn run(request: &Request) -> Result<Run> {
    run_on(|| intake::list(&request.inputs, &request.out), request)
}

/// The same, for a class that `list` gives in place of the request's inputs.
pub fn run_on(list: impl FnOnce() -> Result<Roster>, request: &Request) -> Result<Run> {
    let Request { rubric, confinement, .. } = request;
    let toolchain = Compiler::find(rubric.assignment())?;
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
    let bench = toolchain.bench(BuildContext {
        launcher,
        limits: rubric.limits(),
        cancel: Arc::default(),
        folder: work.path().into(),
    });
    let scheme = rubric.scheme();
    let mut results = Results {
        format: results::FORMAT,
        toolchain: toolchain.version()?,
        max: scheme.max(),
        steps: columns(&scheme),
        students: Vec::new(),
    };
    let settings = (
        &results.toolchain,
        toolchain.identity(),
        rubric.seed(),
        format!("{:?}", (rubric.limits(), confinement)),
    );
    let grader = Grader {
        roster: &roster,
        rubric,
        scheme: &scheme,
        marker: Marker::new(&bench, rubric.seed())?,
        cache: Cache::new(&out, &settings),
    };

    let progress = Progress::new(Progress::GRADING, roster.students().len());
    let jobs = request.jobs.map_or_else(thread::available_parallelism, Ok)?;
    // This pass only fills the cache. Holding its rows would slow every process that we start,
    // since a fork copies our page tables. The next pass reads them back, and retries any fault.
    let unchanged = in_parallel(roster.students().len(), jobs, |index| {
        let (marks, _) = grader.mark(index);
        progress.advance();
        Ok(marks.is_ok_and(|(_, was_stored)| was_stored))
    })?;
    drop(progress);
    let reused = unchanged.into_iter().filter(|&is_unchanged| is_unchanged).count();

    let write_feedback = |row: &Row, submission: &Submission| {
        let feedback = report::Feedback { results: &results, scheme: &scheme, row, submission };
        report::write_feedback(&out, &feedback)
    };
    let mut rows = in_parallel(roster.students().len(), jobs, |index| {
        let (marks, submission) = grader.mark(index);
        let row = grader.row(&roster.students()[index], marks.map(|(marks, _)| marks), &submission);
        write_feedback(&row, &submission)?;
        Ok(row)
    })?;
    if let Bench::Rust(rustc) = &bench {
        let race = Race::new(rustc, &grader.cache, rubric.seed());
        warnings.extend(race.run(&roster, &mut rows, write_feedback)?);
    }
    results.students = rows;

    out.write("junit.xml", &crate::junit::document(&results, &scheme)?)?;
    warnings.extend(report::write_class(&out, &results)?);
    warnings.extend(out.warnings());
    Ok(Run { results, out: request.out.clone(), reused, warnings })
}

struct Grader<'a> {
    roster: &'a Roster,
    rubric: &'a Rubric,
    scheme: &'a Scheme,
    marker: Marker<'a>,
    cache: Cache,
}

impl Grader<'_> {
    /// The marks and whether an earlier run stored them, or else a status: whatever goes wrong
    /// with one submission, the class goes on.
    fn mark(&self, index: usize) -> (Result<(Marked, bool), Status>, Submission) {
        let attempt = || match self.roster.read(index) {
            Ok(submission) => (self.marker.mark(&submission, &self.cache), submission),
            Err(cause) => (Err(Status::Unreadable(cause.to_string())), Submission::default()),
        };
        let bug = |_| {
            (
                Err(Status::Fault("a bug in the grader. Please report it".into())),
                Submission::default(),
            )
        };
        panic::catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(bug)
    }

    fn row(
        &self,
        student: &Student,
        marks: Result<Marked, Status>,
        submission: &Submission,
    ) -> Row {
        let (status, Marked { marks, notes }) = marks
            .map_or_else(|status| (status, Marked::default()), |marks| (Status::Graded, marks));
        let scored = |(step, mark): (_, Mark)| StepRow {
            points: self.scheme.earned(step, &mark.judgement),
            mark,
        };
        let steps: Vec<StepRow> =
            self.scheme.steps().iter().copied().zip(marks).map(scored).collect();
        let earned = (status == Status::Graded).then(|| steps.iter().map(|step| step.points).sum());
        let grade = self.rubric.grade(student, earned);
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
}

fn columns(scheme: &Scheme) -> Vec<StepColumn> {
    let column = |step: &&queens_checks::step::Step| {
        let worth = scheme.worth(step);
        StepColumn {
            number: step.number,
            title: step.title.into(),
            points: worth.points,
            bonus: worth.bonus,
        }
    };
    scheme.steps().iter().map(column).collect()
}

/// `work(0)` to `work(count - 1)`, in order. Each thread takes the next index when it is free, so a
/// slow submission holds up no other.
fn in_parallel<T: Send>(
    count: usize,
    jobs: NonZeroUsize,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let worker = || -> Result<Vec<(usize, T)>> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.take_while(|&index| index < count).map(|index| Ok((index, work(index)?))).collect()
    };
    let mut done = Vec::with_capacity(count);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.get().min(count)).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().try_for_each(|worker| {
            worker
                .join()
                .unwrap_or_else(|bug| panic::resume_unwind(bug))
                .map(|part| done.extend(part))
        })
    })?;
    done.sort_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
