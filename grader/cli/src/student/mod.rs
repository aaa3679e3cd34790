//! What a download says about one student.

mod arrival;
mod id;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use self::arrival::parse_time;
pub use self::arrival::{Arrival, Submitted};
pub use self::id::StudentId;
pub(crate) use self::id::{fingerprint, id_key, plain_id};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    pub id: StudentId,
    pub name: String,
    #[serde(flatten)]
    pub arrival: Arrival,
    pub platform: Platform,
    /// What else a gradebook may call this student: a login, an email address, a student number.
    pub aliases: Vec<String>,
    /// The folder in which Moodle expects this student's feedback.
    pub moodle_folder: Option<String>,
    /// The name in a zip under which Canvas or Brightspace takes their feedback back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback_file: Option<String>,
    /// The partner whose submission counts for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_as: Option<StudentId>,
    pub notes: Vec<String>,
}

impl Student {
    pub fn new(platform: Platform, id: &str, name: &str) -> Self {
        // Canvas marks what is late, and folders have no time to learn.
        let is_on_time = matches!(platform, Platform::Canvas | Platform::Git | Platform::Plain);
        Self {
            id: StudentId::from(id),
            name: name.to_owned(),
            arrival: Arrival { days_late: is_on_time.then_some(0), ..Arrival::default() },
            platform,
            aliases: Vec::new(),
            moodle_folder: None,
            feedback_file: None,
            same_as: None,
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
