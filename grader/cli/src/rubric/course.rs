//! `[course]`: what the handout says, and which of its files are the instructor's.

use std::path::PathBuf;

use queens_checks::scheme;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CourseEntry {
    #[serde(deserialize_with = "title")]
    pub title: Option<String>,
    /// Like `files`, from the rubric's folder.
    pub instructions: Option<PathBuf>,
    pub files: Option<PathBuf>,
    #[serde(deserialize_with = "archive")]
    pub(super) archive: Option<String>,
}

pub(super) fn line<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let text = String::deserialize(input)?.trim().to_owned();
    match text.is_empty() || text.chars().count() > 200 || text.contains(char::is_control) {
        true => Err(D::Error::custom("expected one line of text, of 200 characters at most")),
        false => Ok(text),
    }
}

fn title<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    line(input).map(Some)
}

fn archive<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    let name = line(input)?;
    let name = if name.contains('.') { name } else { name + ".tar" };
    match scheme::is_archive_name(&name) {
        true => Ok(Some(name)),
        false => Err(D::Error::custom(
            "expected a name such as \"hw3.tar\": letters, digits, - and _, and then .tar",
        )),
    }
}
