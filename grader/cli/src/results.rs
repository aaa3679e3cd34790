//! `results.json`: all that a run found. Every other output is made from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use anyhow::{Context, Result, ensure};
use queens_checks::points::Points;
use queens_checks::verdict::Judgement;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::student::Student;

pub const FILE: &str = "results.json";
pub const REPORT: &str = "index.html";
pub const CHANGES: &str = "changes.csv";
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    /// The compiler that the submissions were built with.
    pub toolchain: String,
    /// Full marks, without the bonuses.
    pub max: Points,
    pub steps: Vec<StepColumn>,
    /// The points of each item that people mark.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub manual: BTreeMap<String, Points>,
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

impl StepColumn {
    pub fn has_points(&self) -> bool {
        self.points != Points::default()
    }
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
    /// Changes whenever the sources or the README do. Empty if they could not be read.
    #[serde(default)]
    pub code: String,
    /// What lateness cost.
    #[serde(default)]
    pub penalty: Points,
    /// Those of [`Results::manual`] that are marked.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub manual: BTreeMap<String, Points>,
    /// From markers to the student.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// For the instructor, each with its particulars.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<(Flag, String)>,
    /// For a submission that passed the race's step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<RaceResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Unmarked,
    LatenessUnknown,
    MarkedEarlierCode,
    /// An entry in a sheet, or newer work, does not do what the instructor may expect.
    MayNotCount,
    NoReadme,
    LikeOurs,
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
    pub judged: JudgedStep,
}

/// A step's best judgement, which no rubric's points have a say in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedStep {
    pub number: u8,
    /// The earlier steps in whose place the reference stood.
    pub stand_ins: Vec<u8>,
    #[serde(flatten)]
    pub judgement: Judgement,
}

impl JudgedStep {
    pub fn without_stand_ins(number: u8, judgement: Judgement) -> JudgedStep {
        JudgedStep { number, stand_ins: Vec::new(), judgement }
    }
}

/// Each step of a submission, and what else was noticed in judging it.
#[derive(Default, Serialize, Deserialize)]
pub struct Judged {
    pub steps: Vec<JudgedStep>,
    pub notes: Vec<String>,
    /// In words: each step that is code of ours.
    pub copies: Vec<String>,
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
    /// What was read: each with its label.
    pub used: Vec<(&'static str, String)>,
    /// Nothing on a class's first run.
    pub changes: Option<Vec<Change>>,
    pub warnings: Vec<String>,
}

/// A total that is not what the last run gave.
pub struct Change {
    pub id: String,
    pub name: String,
    pub from: Option<Points>,
    pub to: Option<Points>,
    pub why: String,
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
            row.steps.get(index).is_some_and(|step| step.judged.judgement.is_begun())
        };
        let is_used = |&index: &usize| {
            self.steps[index].has_points() || self.students.iter().any(|row| is_begun(row, index))
        };
        (0..self.steps.len()).filter(is_used).collect()
    }

    /// The results in a run's `--out` folder.
    pub fn read(folder: &Path) -> Result<Results> {
        read(folder)
    }
}

/// As much of a folder's results as `T` has fields for.
pub fn read<T: DeserializeOwned>(folder: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let path = folder.join(FILE);
    let advice = "Run `queens-grader grade` first, or name its --out folder";
    let json =
        fs::read(&path).with_context(|| format!("cannot read {}. {advice}", path.display()))?;
    let damaged = || format!("{} is not a grader's results", path.display());
    let Version { format } = serde_json::from_slice(&json).with_context(damaged)?;
    ensure!(format == FORMAT, "{} has format {format}, which needs a newer grader", path.display());
    serde_json::from_slice(&json).with_context(damaged)
}

impl Row {
    /// With no steps and no total yet.
    pub fn new(student: Student, status: Status) -> Row {
        Row {
            student,
            status,
            total: None,
            late: false,
            overridden: false,
            adjustments: Vec::new(),
            notes: Vec::new(),
            steps: Vec::new(),
            code: String::new(),
            penalty: Points::default(),
            manual: BTreeMap::new(),
            comments: Vec::new(),
            flags: Vec::new(),
            race: None,
        }
    }

    /// The particulars of each flag of these kinds.
    pub fn flagged(&self, kinds: &[Flag]) -> Vec<String> {
        self.flags
            .iter()
            .filter(|(flag, _)| kinds.contains(flag))
            .map(|(_, text)| text.clone())
            .collect()
    }

    /// What the total still waits for. Until then it is not uploaded.
    pub fn why_not_final(&self) -> Option<String> {
        let reasons = self.flagged(&[Flag::Unmarked, Flag::LatenessUnknown]);
        (!reasons.is_empty()).then(|| reasons.join(", and "))
    }

    /// The status, then all that bears on the total, and the notes, on one line.
    pub fn status_line(&self) -> String {
        let waits = self.why_not_final().map(|why| format!("not final: {why}"));
        let stale = self.flagged(&[Flag::MarkedEarlierCode, Flag::MayNotCount]);
        let remarks = waits.iter().chain(&stale).chain(&self.adjustments).chain(&self.notes);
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
