//! What a download says about one student.

mod id;

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

pub use self::id::StudentId;
pub(crate) use self::id::fingerprint;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    pub id: StudentId,
    pub name: String,
    /// The platform's own mark. Only Canvas has one.
    pub late: bool,
    pub submitted: Option<Submitted>,
    pub platform: Platform,
    /// What else a gradebook may call this student: a login, an email address, a student number.
    pub aliases: Vec<String>,
    /// The folder in which Moodle expects this student's feedback.
    pub moodle_folder: Option<String>,
    pub notes: Vec<String>,
}

impl Student {
    pub fn new(platform: Platform, id: &str, name: &str) -> Self {
        Self {
            id: StudentId::from(id),
            name: name.to_owned(),
            late: false,
            submitted: None,
            platform,
            aliases: Vec::new(),
            moodle_folder: None,
            notes: Vec::new(),
        }
    }
}

/// The layout in which a submission came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Git,
    /// A folder or archive that is named after its student.
    Plain,
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// When the platform received a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Submitted {
    /// The time on the platform's clock, whose zone the download does not give.
    Local(DateTime),
    Exact(Timestamp),
}

impl Submitted {
    /// The time on a clock in `zone`, which a local time is taken to be in already.
    pub fn on_clock_in(self, zone: &TimeZone) -> DateTime {
        match self {
            Self::Local(time) => time,
            Self::Exact(instant) => zone.to_datetime(instant),
        }
    }
}

impl fmt::Display for Submitted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Local(time) => time.strftime("%F %T").fmt(f),
            Self::Exact(instant) => instant.strftime("%F %T UTC").fmt(f),
        }
    }
}
