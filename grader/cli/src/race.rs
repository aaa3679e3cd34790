//! The race: each counter that passed the race's step is timed, alone, against a yardstick.
//!
//! Time is taken by the clock, so that threads count, and by the judge, so that nothing can forge it.
//! Every lap is a new process, and its start is timed too: no work can be done earlier, or kept.

use std::cell::OnceCell;
use std::time::{Duration, Instant};
use std::{io, thread};

use queens_checks::blocked::BlockedBoard;
use queens_checks::build::{Build, StepRunner, Work};
use queens_checks::judge::Subject;
use queens_checks::scheme::Scheme;
use queens_checks::step::{Purpose, Step, StepSources};
use queens_checks::steps;
use queens_runner::{Budget, Crash, Reply, Rustc};

use crate::cache::Cache;
use crate::embedded;
use crate::intake::Roster;
use crate::progress::Progress;
use crate::results::{Finish, RaceResult, Row};
use crate::submission::Submission;

const YARDSTICK_LIMIT: Duration = Duration::from_secs(60);
/// A racer is stopped after this many times the yardstick's CPU time, which no load changes.
const PATIENCE: u32 = 4;
/// Laps are run until there are this many or this much time has gone, and the best one counts.
const MOST_LAPS: usize = 5;
const TIME_FOR_LAPS: Duration = Duration::from_secs(1);

/// One run's race. Nothing is built or timed until a racer needs it.
pub struct Race<'a> {
    step: &'static Step,
    rustc: &'a Rustc,
    cache: &'a Cache,
    scheme: &'a Scheme,
    boards: Vec<BlockedBoard>,
    baseline: OnceCell<Baseline>,
}

/// What every racer of one run is held to.
struct Baseline {
    totals: Vec<u64>,
    yardstick: Time,
    par: f64,
}

impl<'a> Race<'a> {
    pub fn new(rustc: &'a Rustc, cache: &'a Cache, scheme: &'a Scheme, seed: u64) -> Race<'a> {
        let (step, boards) = (steps::with_purpose(Purpose::Race), BlockedBoard::for_race(seed));
        Race { step, rustc, cache, scheme, boards, baseline: OnceCell::new() }
    }

    /// Gives each row that passed the step its result, and `publish`es it. Nothing else may be running.
    /// A racer that the machine fails to time gets a warning, and the next run tries again.
    pub fn run(
        &self,
        roster: &Roster,
        rows: &mut [Row],
        publish: impl Fn(&Row, &Submission) -> anyhow::Result<()>,
    ) -> anyhow::Result<Vec<String>> {
        let qualified = |(index, row): (usize, &Row)| {
            let judged =
                &row.steps.iter().find(|step| step.judged.number == self.step.number)?.judged;
            judged.judgement.is_perfect().then(|| (index, judged.stand_ins.clone()))
        };
        let racers: Vec<_> = rows.iter().enumerate().filter_map(qualified).collect();
        let progress = Progress::new(Progress::RACING, racers.len());
        let mut warnings = Vec::new();
        for (index, stand_ins) in racers {
            let row = &mut rows[index];
            let read = roster.read(index).map_err(|cause| io::Error::other(cause.to_string()));
            match read.and_then(|work| Ok((self.enter(&work.steps, &stand_ins)?, work))) {
                Ok((result, submission)) => {
                    row.race = Some(result);
                    publish(row, &submission)?;
                }
                Err(cause) => warnings.push(format!("{} was not raced: {cause}", row.student.id)),
            }
            progress.advance();
        }
        Ok(warnings)
    }

    /// Times a submission, on the same earlier steps as it passed with. An error is the machine's.
    fn enter(&self, steps: &StepSources, stand_ins: &[u8]) -> io::Result<RaceResult> {
        let time = || {
            let baseline = self.baseline()?;
            let mut own = steps::with_dropped_empty(steps.clone(), self.scheme);
            own.retain(|number, _| !stand_ins.contains(number));
            Ok(match self.time(&own, &baseline.totals, baseline.yardstick.cpu * PATIENCE)? {
                Ok(time) => Finish::Speed(ratio(baseline.yardstick, time)),
                Err(why) => Finish::Stopped(why),
            })
        };
        let (finish, _) = self.cache.recall_or(&("race", steps), time)?;
        // Kept, so that those who race in a later run are shown the same par.
        let (par, _) = self.cache.recall_or(&"par", || Ok(self.baseline()?.par))?;
        Ok(RaceResult { par, finish })
    }

    fn baseline(&self) -> io::Result<&Baseline> {
        if let Some(baseline) = self.baseline.get() {
            return Ok(baseline);
        }
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut totals = Vec::new();
        let engine = best_lap(|| {
            totals = self.boards.iter().map(|board| board.count_on(cores)).collect();
            Ok(Ok(Duration::ZERO))
        })?;
        let plain = StepSources::from([(
            self.step.number,
            embedded::reference(steps::with_purpose(Purpose::Yardstick)),
        )]);
        let failed = |why| io::Error::other(format!("the yardstick did not finish: {why}"));
        let yardstick = self.time(&plain, &totals, YARDSTICK_LIMIT)?.map_err(failed)?;
        let par = ratio(yardstick, engine.expect("the engine always finishes"));
        Ok(self.baseline.get_or_init(|| Baseline { totals, yardstick, par }))
    }

    /// Builds a counter, with the reference for each earlier step that it lacks, and times it.
    fn time(&self, steps: &StepSources, totals: &[u64], limit: Duration) -> io::Result<Lap<Time>> {
        let (budget, references) = (Budget::new(self.rustc.context.limits), embedded::references());
        let work = Work { own: steps, references: Some(&references), overlays: None };
        let build = Build::new(self.rustc, &budget, work, &[]);
        let Ok(runner) = build.runner(self.step, &work.stand_ins(self.step, &[]))? else {
            return Err(io::Error::other("code that compiled for the checks did not for the race"));
        };
        best_lap(|| self.lap(&runner, totals, limit))
    }

    /// Gives the lap's CPU time. The reasons name no squares and no totals, which a later submission could look up.
    fn lap(
        &self,
        counter: &StepRunner,
        totals: &[u64],
        limit: Duration,
    ) -> io::Result<Lap<Duration>> {
        let questions: Vec<_> = self.boards.iter().map(BlockedBoard::question).collect();
        let mut session = counter.start(&questions)?;
        for (board, &total) in self.boards.iter().zip(totals) {
            let what = match session.next_reply(limit.saturating_sub(session.spent))? {
                Reply::Answer(answer) if answer.read().number() == Some(total) => continue,
                Reply::Answer(_) => "gave a wrong total".into(),
                Reply::Panic(_) => "panicked".into(),
                Reply::Crash(Crash::OutOfTime(_)) => {
                    format!("was stopped at {PATIENCE} times the yardstick's time")
                }
                Reply::Crash(Crash::OutOfMemory) => "used too much memory".into(),
                Reply::Crash(_) => "gave no answer".into(),
            };
            return Ok(Err(format!("on size {}, it {what}", board.size)));
        }
        Ok(Ok(session.spent))
    }
}

/// What a lap yields, or why the counter did not finish it.
type Lap<T> = Result<T, String>;

#[derive(Clone, Copy)]
struct Time {
    clock: Duration,
    cpu: Duration,
}

/// `lap` gives its CPU time.
fn best_lap(mut lap: impl FnMut() -> io::Result<Lap<Duration>>) -> io::Result<Lap<Time>> {
    let (mut times, first_start) = (Vec::new(), Instant::now());
    while times.is_empty() || times.len() < MOST_LAPS && first_start.elapsed() < TIME_FOR_LAPS {
        let start = Instant::now();
        match lap()? {
            Ok(cpu) => times.push(Time { clock: start.elapsed(), cpu }),
            Err(why) => return Ok(Err(why)),
        }
    }
    Ok(Ok(times.into_iter().min_by_key(|time| time.clock).expect("there is a first lap")))
}

/// To two decimals, which is more than a second run would repeat.
fn ratio(yardstick: Time, time: Time) -> f64 {
    (yardstick.clock.div_duration_f64(time.clock) * 100.0).round() / 100.0
}
