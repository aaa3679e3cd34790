//! `results.json`: all that a run found. Every other output is made from it.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use queens_checks::scheme::Points;
use queens_checks::verdict::Judgement;
use serde::{Deserialize, Serialize};

use crate::student::Student;

pub const FILE: &str = "results.json";
pub const REPORT: &str = "index.html";
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    /// The compiler that the submissions were built with.
    pub toolchain: String,
    /// Full marks, without the bonuses.
    pub max: Points,
    pub steps: Vec<StepColumn>,
    /// In order of id.
    pub students: Vec<Row>,
}

/// A step, and what the rubric makes it worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepColumn {
    pub number: u8,
    pub title: String,
    pub points: Points,
    pub bonus: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub student: Student,
    pub status: Status,
    /// The grade, after any penalty or override. There is none where nothing could be judged.
    pub total: Option<Points>,
    /// Whether the work was late, by the rubric's dates or else by the platform's mark.
    pub late: bool,
    /// Whether the rubric set the total, whatever the code earns.
    pub overridden: bool,
    /// In words for the student: each reason why the total is not the sum of the steps.
    pub adjustments: Vec<String>,
    /// How the submission was read, where that is worth knowing.
    pub notes: Vec<String>,
    /// One for each of [`Results::steps`], or none if the submission was not graded.
    pub steps: Vec<StepRow>,
    /// For a submission that passed the race's step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<RaceResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "cause", rename_all = "snake_case")]
pub enum Status {
    Graded,
    /// The submission could not be read.
    Unreadable(String),
    /// The grader or the machine failed. Another run tries again.
    Fault(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepRow {
    pub points: Points,
    #[serde(flatten)]
    pub mark: Mark,
}

/// A step's best judgement, which no rubric's points have a say in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub number: u8,
    /// The earlier steps in whose place the reference stood.
    pub stand_ins: Vec<u8>,
    #[serde(flatten)]
    pub judgement: Judgement,
}

impl Mark {
    pub fn without_stand_ins(number: u8, judgement: Judgement) -> Mark {
        Mark { number, stand_ins: Vec::new(), judgement }
    }
}

/// A mark for each step of a submission, and what else was noticed in judging it.
#[derive(Default, Serialize, Deserialize)]
pub struct Marked {
    pub marks: Vec<Mark>,
    pub notes: Vec<String>,
}

/// How one submission did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceResult {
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

impl RaceResult {
    pub fn speed(&self) -> Option<f64> {
        if let Finish::Speed(speed) = self.finish { Some(speed) } else { None }
    }
}

/// In words for the student.
impl fmt::Display for RaceResult {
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

/// A finished run.
pub struct Run {
    pub results: Results,
    pub out: PathBuf,
    /// How many submissions were unchanged since an earlier run.
    pub reused: usize,
    pub warnings: Vec<String>,
}

impl Results {
    /// The racers who finished and their speeds, the fastest first.
    pub fn leaderboard(&self) -> Vec<(&Row, f64)> {
        let timed = self.students.iter().filter_map(|row| Some((row, row.race.as_ref()?.speed()?)));
        let mut board: Vec<(&Row, f64)> = timed.collect();
        board.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        board
    }

    /// The steps that get a column, by their indices in a row: all but the extras that nobody began.
    pub fn steps_in_use(&self) -> Vec<usize> {
        let is_begun = |row: &Row, index: usize| {
            row.steps.get(index).is_some_and(|step| step.mark.judgement.is_begun())
        };
        let is_used = |&index: &usize| {
            self.steps[index].points != Default::default()
                || self.students.iter().any(|row| is_begun(row, index))
        };
        (0..self.steps.len()).filter(is_used).collect()
    }

    /// The results in a run's `--out` folder.
    pub fn read(folder: &Path) -> Result<Results> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = folder.join(FILE);
        let open = || {
            let advice = "Run `queens-grader grade` first, or name its --out folder";
            let file = File::open(&path)
                .with_context(|| format!("cannot read {}. {advice}", path.display()));
            file.map(BufReader::new)
        };
        let damaged = || format!("{} is not a grader's results", path.display());
        let Version { format } = serde_json::from_reader(open()?).with_context(damaged)?;
        ensure!(
            format == FORMAT,
            "{} has format {format}, which needs a newer grader",
            path.display()
        );
        serde_json::from_reader(open()?).with_context(damaged)
    }
}

impl Row {
    /// The status, then the adjustments and the notes, on one line.
    pub fn status_line(&self) -> String {
        let remarks = self.adjustments.iter().chain(&self.notes);
        remarks.fold(self.status.to_string(), |line, remark| format!("{line}; {remark}"))
    }
}

/// An `io::Error` is the grader's or the machine's, and never the student's.
impl From<io::Error> for Status {
    fn from(error: io::Error) -> Status {
        Status::Fault(error.to_string())
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Status::Graded => f.write_str("graded"),
            Status::Unreadable(cause) => write!(f, "unreadable: {cause}"),
            Status::Fault(cause) => write!(f, "grader fault: {cause}"),
        }
    }
}
