//! The race: each counter that passed step 9 is timed, alone, against a yardstick.
//!
//! Time is taken by the clock, so that threads count, and by the judge, so that nothing can forge it.
//! Every lap is a new process, and its start is timed too: no work can be done earlier, or kept.

use std::cell::OnceCell;
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use queens_checks::blocked::BlockedBoard;
use queens_checks::build::{Build, Part, Sources, Workshop};
use queens_checks::run::{Crash, Interview, Reply};
use queens_checks::steps::{STEPS, Step};
use serde::{Deserialize, Serialize};

use crate::embedded;
use crate::grade::{Cache, Progress, Steps};
use crate::intake::{Roster, Submission};
use crate::results::{Results, Row};

const RACE_STEP: u8 = 9;
/// The step whose reference is the yardstick: a plain bitmask counter.
const YARDSTICK_STEP: u8 = 8;
const YARDSTICK_LIMIT: Duration = Duration::from_secs(60);
/// A racer is stopped after this many times the yardstick's time.
const PATIENCE: u32 = 4;
/// Laps are run until there are this many or this much time has gone, and the best one counts.
const MOST_LAPS: usize = 5;
const TIME_FOR_LAPS: Duration = Duration::from_secs(1);

/// How one submission did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The engine's speed, in yardsticks.
    pub par: f64,
    #[serde(flatten)]
    pub finish: Finish,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    /// How many times as fast as the yardstick it was.
    Speed(f64),
    /// Why it has no time.
    Stopped(String),
}

impl Entry {
    pub fn speed(&self) -> Option<f64> {
        if let Finish::Speed(speed) = self.finish { Some(speed) } else { None }
    }
}

/// In words for the student.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.finish {
            Finish::Speed(speed) => write!(
                f,
                "In the race, your counter was {speed:.2} times as fast as the yardstick, a plain \
                 bitmask counter. The par, set by our engine, is {:.2}.",
                self.par
            ),
            Finish::Stopped(why) => write!(f, "Your counter has no time in the race: {why}."),
        }?;
        f.write_str(" The race changes no grade.")
    }
}

/// The racers who finished and their speeds, the fastest first.
pub fn leaderboard(results: &Results) -> Vec<(&Row, f64)> {
    let timed = results.students.iter().filter_map(|row| Some((row, row.race.as_ref()?.speed()?)));
    let mut board: Vec<(&Row, f64)> = timed.collect();
    board.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    board
}

/// One run's race. Nothing is built or timed until a racer needs it.
pub(crate) struct Race<'a> {
    workshop: &'a Workshop<'a>,
    cache: &'a Cache,
    boards: Vec<BlockedBoard>,
    baseline: OnceCell<Baseline>,
}

/// What every racer of one run is held to.
struct Baseline {
    totals: Vec<u64>,
    yardstick: Duration,
    par: f64,
}

impl<'a> Race<'a> {
    pub fn new(workshop: &'a Workshop<'a>, cache: &'a Cache, seed: u64) -> Race<'a> {
        Race { workshop, cache, boards: BlockedBoard::for_race(seed), baseline: OnceCell::new() }
    }

    /// Gives each row that passed step 9 its entry, and `publish`es it. Nothing else may be running.
    /// A racer that the machine fails to time gets a warning, and the next run tries again.
    pub fn run(
        &self,
        roster: &Roster,
        rows: &mut [Row],
        publish: impl Fn(&Row, &Submission) -> anyhow::Result<()>,
    ) -> anyhow::Result<Vec<String>> {
        let qualified = |(index, row): (usize, &Row)| {
            let mark = &row.steps.iter().find(|step| step.mark.number == RACE_STEP)?.mark;
            mark.judgement.is_perfect().then(|| (index, mark.stand_ins.clone()))
        };
        let racers: Vec<_> = rows.iter().enumerate().filter_map(qualified).collect();
        let progress = Progress::new(Progress::RACING, racers.len());
        let mut warnings = Vec::new();
        for (index, stand_ins) in racers {
            let row = &mut rows[index];
            let read = roster.read(index).map_err(|cause| io::Error::other(cause.to_string()));
            match read.and_then(|work| Ok((self.enter(&work.steps, &stand_ins)?, work))) {
                Ok((entry, submission)) => {
                    row.race = Some(entry);
                    publish(row, &submission)?;
                }
                Err(cause) => warnings.push(format!("{} was not raced: {cause}", row.student.id)),
            }
            progress.advance();
        }
        Ok(warnings)
    }

    /// Times a submission, on the same earlier steps as it passed with. An error is the machine's.
    fn enter(&self, steps: &Steps, stand_ins: &[u8]) -> io::Result<Entry> {
        let time = || {
            let baseline = self.baseline()?;
            let mut own = steps.clone();
            own.retain(|number, _| !stand_ins.contains(number));
            Ok(match self.time(&own, &baseline.totals, baseline.yardstick * PATIENCE)? {
                Ok(time) => Finish::Speed(ratio(baseline.yardstick, time)),
                Err(why) => Finish::Stopped(why),
            })
        };
        let (finish, _) = self.cache.recall_or(&("race", steps), time)?;
        // Kept, so that those who race in a later run are shown the same par.
        let (par, _) = self.cache.recall_or(&"par", || Ok(self.baseline()?.par))?;
        Ok(Entry { par, finish })
    }

    fn baseline(&self) -> io::Result<&Baseline> {
        if let Some(baseline) = self.baseline.get() {
            return Ok(baseline);
        }
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut totals = Vec::new();
        let engine = best_lap(|| {
            totals = self.boards.iter().map(|board| board.count_on(cores)).collect();
            Ok(Ok(()))
        })?;
        let plain = Steps::from([(RACE_STEP, embedded::reference(step(YARDSTICK_STEP)))]);
        let failed = |why| io::Error::other(format!("the yardstick did not finish: {why}"));
        let yardstick = self.time(&plain, &totals, YARDSTICK_LIMIT)?.map_err(failed)?;
        let par = ratio(yardstick, engine.expect("the engine always finishes"));
        Ok(self.baseline.get_or_init(|| Baseline { totals, yardstick, par }))
    }

    /// Builds a counter, with the reference for each earlier step that it lacks, and times it.
    fn time(&self, steps: &Steps, totals: &[u64], limit: Duration) -> io::Result<Lap<Duration>> {
        let race = step(RACE_STEP);
        let needed = STEPS.iter().copied().filter(|step| race.is_built_from(step));
        let references: Vec<(&Step, Sources)> =
            needed.map(|s| (s, embedded::reference(s))).collect();
        let parts = references.iter().map(|(step, reference)| {
            let own = steps.get(&step.number).filter(|sources| step.unstarted(sources).is_none());
            Part { step, sources: own.unwrap_or(reference), is_reference: own.is_none() }
        });
        let build = Build::new(self.workshop, &parts.collect::<Vec<_>>())?;
        let Ok(mut interview) = build.interview(race)? else {
            return Err(io::Error::other("code that compiled for the checks did not for the race"));
        };
        best_lap(|| self.lap(&mut interview, totals, limit))
    }

    /// The reasons name no squares and no totals, which a later submission could look up.
    fn lap(&self, counter: &mut Interview, totals: &[u64], limit: Duration) -> io::Result<Lap<()>> {
        let questions: Vec<_> = self.boards.iter().map(BlockedBoard::question).collect();
        let start = Instant::now();
        let mut round = counter.begin(&questions)?;
        for (board, &total) in self.boards.iter().zip(totals) {
            let what = match round.next_reply(limit.saturating_sub(start.elapsed()))? {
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
        Ok(Ok(()))
    }
}

/// What a lap yields, or why the counter did not finish it.
type Lap<T> = Result<T, String>;

fn best_lap(mut lap: impl FnMut() -> io::Result<Lap<()>>) -> io::Result<Lap<Duration>> {
    let mut times = Vec::new();
    while times.len() < MOST_LAPS && times.iter().sum::<Duration>() < TIME_FOR_LAPS {
        let start = Instant::now();
        if let Err(why) = lap()? {
            return Ok(Err(why));
        }
        times.push(start.elapsed());
    }
    Ok(Ok(times.into_iter().min().expect("there is a first lap")))
}

/// To two decimals, which is more than a second run would repeat.
fn ratio(yardstick: Duration, time: Duration) -> f64 {
    (yardstick.div_duration_f64(time) * 100.0).round() / 100.0
}

fn step(number: u8) -> &'static Step {
    Step::numbered(number).expect("the course has its extra steps")
}
