//! `results.json`: all that a run found. Every other output is made from it.

use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use queens_checks::scheme::Points;
use queens_checks::verdict::Judgement;
use serde::{Deserialize, Serialize};

use crate::intake::Student;
use crate::race;

pub const FILE: &str = "results.json";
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
    /// For a submission that passed step 9.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<race::Entry>,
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

/// A mark for each step of a submission, and what else was noticed in judging it.
#[derive(Default, Serialize, Deserialize)]
pub struct Marked {
    pub marks: Vec<Mark>,
    pub notes: Vec<String>,
}

impl Results {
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

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Status::Graded => f.write_str("graded"),
            Status::Unreadable(cause) => write!(f, "unreadable: {cause}"),
            Status::Fault(cause) => write!(f, "grader fault: {cause}"),
        }
    }
}
