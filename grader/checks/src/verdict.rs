//! What judging a step yields.

use queens_runner::Location;

use crate::board::Position;
use crate::drawing::Drawing;
use crate::mistake::Mistake;

/// One step, judged.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Judgement {
    pub checks: Vec<CheckResult>,
    pub verdict: Verdict,
    /// Whether some call used up its time or its memory.
    pub has_hung: bool,
}

impl Judgement {
    /// Of a step that no question was put to.
    pub fn unasked(checks: Vec<CheckResult>, verdict: Verdict) -> Judgement {
        Judgement { checks, verdict, has_hung: false }
    }

    pub fn is_perfect(&self) -> bool {
        self.verdict == Verdict::Passed
    }

    /// Whether the student has begun the step.
    pub fn is_begun(&self) -> bool {
        !matches!(self.verdict, Verdict::Missing | Verdict::Unwritten { todo: None })
    }

    /// Whether the checks ran far enough for a list of them to tell the student something.
    pub fn was_asked(&self) -> bool {
        self.weight_passed() > 0 || matches!(self.verdict, Verdict::Failed(_))
    }

    /// The weight of the checks that passed.
    pub fn weight_passed(&self) -> u32 {
        self.checks.iter().filter(|check| check.passed).map(|check| check.weight).sum()
    }

    /// The mistake that the feedback names, if it names one.
    pub fn mistake(&self) -> Option<&Mistake> {
        match &self.verdict {
            Verdict::Failed(failure) => failure.mistake.as_ref().or(failure.trap.as_ref()),
            Verdict::Refused(error) => error.trap.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CheckResult {
    pub title: String,
    /// The check's share of the step's points.
    pub weight: u32,
    pub passed: bool,
    /// A step that this check is a bonus with.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub needs: Option<u8>,
}

impl CheckResult {
    pub fn new(title: impl Into<String>, weight: u32) -> CheckResult {
        CheckResult { title: title.into(), weight, passed: false, needs: None }
    }
}

/// The first thing that a student has to know about a step.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Verdict {
    Passed,
    /// There are no sources for the step.
    Missing,
    /// The step is as it was handed out, or a check reached this `todo!()`.
    Unwritten {
        todo: Option<Location>,
    },
    Refused(CompileError),
    /// An earlier step does not compile.
    Blocked {
        by: u8,
    },
    Failed(Box<Failure>),
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CompileError {
    /// The compiler's first error, in its own words.
    pub message: String,
    /// How many other errors it reported.
    pub others: usize,
    pub trap: Option<Mistake>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(rename = "place"))]
    pub location: Option<Location>,
}

/// A counterexample, as small as we could make it, and what it means.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Failure {
    /// The title of the first check that failed.
    pub check: String,
    /// What the pattern of wrong answers shows, if it fits one that we know.
    pub mistake: Option<Mistake>,
    pub exhibit: Exhibit,
    pub got: Got,
    /// What the panic or the crash usually means.
    pub trap: Option<Mistake>,
    /// Where the student's code panicked.
    #[cfg_attr(feature = "serde", serde(rename = "place"))]
    pub location: Option<Location>,
    /// The beginning of what the student's code printed during the call.
    pub printed: String,
}

/// A call, shown to a student.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Exhibit {
    pub call: String,
    pub given: Option<Drawing>,
    pub expected: String,
    /// The body of a test that makes the same call.
    pub test: String,
}

impl Exhibit {
    /// The given board, unless it is bare: the call's own words say so then.
    pub fn drawing(&self) -> Option<&Drawing> {
        self.given.as_ref().filter(|given| !given.is_bare())
    }

    pub fn position(&self) -> Option<&Position> {
        self.given.as_ref().map(|drawing| &drawing.position)
    }
}

/// What came back.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Got {
    pub summary: String,
    pub drawing: Option<Drawing>,
    /// For text: the lines that differ, with white space made visible.
    pub diff: Option<String>,
}
