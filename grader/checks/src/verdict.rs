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
    /// The causes of failure that are apart from the verdict's.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub other_causes: Vec<Verdict>,
    /// What the compiler said of a step that fails.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub warnings: Vec<String>,
    /// The best with one edit, and with two if that is better.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub repairs: Vec<Repair>,
}

impl Judgement {
    /// Of a step that no question was put to.
    pub fn unasked(checks: Vec<CheckResult>, verdict: Verdict) -> Judgement {
        let (other_causes, warnings, repairs) = Default::default();
        Judgement { checks, verdict, has_hung: false, other_causes, warnings, repairs }
    }

    pub fn is_perfect(&self) -> bool {
        self.verdict == Verdict::Passed
    }

    /// Whether the student has begun the step.
    pub fn is_begun(&self) -> bool {
        !matches!(self.verdict, Verdict::Missing | Verdict::Unwritten { todo: None })
    }

    /// For a step without points.
    pub fn outcome(&self) -> &'static str {
        match (self.is_perfect(), self.is_begun()) {
            (true, _) => "passed",
            (_, true) => "failed",
            _ => "not begun",
        }
    }

    /// Whether the checks ran far enough for a list of them to tell the student something.
    pub fn was_asked(&self) -> bool {
        self.share() > 0.0 || matches!(self.verdict, Verdict::Failed(_))
    }

    /// The part of the step that its checks give, from 0 to 1.
    pub fn share(&self) -> f64 {
        share(&self.checks, CheckResult::part_earned)
    }

    pub fn causes(&self) -> impl Iterator<Item = &Verdict> {
        [&self.verdict].into_iter().chain(&self.other_causes)
    }

    /// Whether the step holds its answers as literals, and passes no seeded check.
    pub fn is_table(&self) -> bool {
        self.mistake().is_some_and(|mistake| mistake.id == TABLE)
    }

    /// The mistake that the feedback names, if it names one.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.verdict.mistake()
    }
}

/// The id of the mistake that [`Judgement::is_table`] looks for.
pub const TABLE: &str = "stored-answers";

/// The part of the checks' weight that counts, given the part of each.
pub fn share(checks: &[CheckResult], part: impl Fn(&CheckResult) -> f64) -> f64 {
    let whole: f64 = checks.iter().map(|check| f64::from(check.weight)).sum();
    checks.iter().map(|check| f64::from(check.weight) * part(check)).sum::<f64>() / whole
}

/// Small edits to the student's own code, and how it then does on the full checks.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Repair {
    pub edits: Vec<Edit>,
    pub after: Judgement,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edit {
    /// In the code as it was handed in.
    pub location: Location,
    /// Lines that begin with `-` if they go, and with `+` if they come.
    pub diff: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CheckResult {
    pub title: String,
    /// The check's share of the step's points.
    pub weight: u32,
    pub passed: bool,
    /// For a failed check that earns in part: how many of its sizes or boards were right, and of how many.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub sizes: Option<(u32, u32)>,
    /// A step that this check is a bonus with.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub needs: Option<u8>,
}

impl CheckResult {
    pub fn new(title: impl Into<String>, weight: u32) -> CheckResult {
        CheckResult { title: title.into(), weight, passed: false, sizes: None, needs: None }
    }

    pub fn part_earned(&self) -> f64 {
        self.sizes.map_or(f64::from(self.passed), |(right, all)| f64::from(right) / f64::from(all))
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
    /// It needs something that the student added to this earlier step, which fails and which no
    /// reference can stand in for.
    Entangled {
        with: u8,
    },
    Failed(Box<Failure>),
}

impl Verdict {
    /// Whether the two tell of one cause, as far as can be seen.
    pub fn is_like(&self, other: &Verdict) -> bool {
        let (Verdict::Failed(first), Verdict::Failed(second)) = (self, other) else {
            return self == other;
        };
        match (self.mistake(), other.mistake()) {
            (Some(one), Some(other)) => one.id == other.id && first.location == second.location,
            (None, None) => {
                first.check == second.check
                    || first.location.is_some() && first.location == second.location
            }
            _ => false,
        }
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        match self {
            Verdict::Failed(failure) => failure.mistake.as_ref().or(failure.trap.as_ref()),
            Verdict::Refused(error) => error.trap.as_ref(),
            _ => None,
        }
    }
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
    /// The indices of that check, and of the failed ones that rest on it.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub failed_checks: Vec<usize>,
    /// What the pattern of wrong answers shows, if it fits one that we know.
    pub mistake: Option<Mistake>,
    pub exhibit: Exhibit,
    pub got: Got,
    /// What the panic or the crash usually means.
    pub trap: Option<Mistake>,
    /// Where the student's code panicked.
    #[cfg_attr(feature = "serde", serde(rename = "place"))]
    pub location: Option<Location>,
    /// The first move in a replay of the call that breaks a rule, and what is wrong with it.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub bad_move: Option<(Location, String)>,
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
