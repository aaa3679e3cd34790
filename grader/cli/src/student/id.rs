//! A student's id, and the folder name made from it.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The platform's id, or else the entry's name without its archive ending.
///
/// The ids of one roster differ in more than letter case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StudentId(String);

const LONGEST_FOLDER_BYTES: usize = 120;

impl StudentId {
    /// One path component that is safe on every system, and the id itself if that is safe.
    pub fn folder(&self) -> String {
        if is_safe(&self.0) {
            return self.0.clone();
        }
        let readable: String =
            self.0.chars().take(24).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        // No safe id holds a `~`, so this cannot be another student's id.
        format!("{readable}~{}", &fingerprint(&self.0)[..16])
    }
}

/// An id without what a spreadsheet changes: `0041`, `41`, `'0041` and `41.0` are one number.
pub fn id_key(id: &str) -> String {
    let as_text = |_| id.nfc().collect::<String>().to_lowercase();
    plain_id(id).parse::<u128>().map_or_else(as_text, |number| number.to_string())
}

/// A numeric id without what a spreadsheet puts around it: `'0041` and `0041.0` are `0041`.
pub fn plain_id(id: &str) -> &str {
    let number = id.trim_start_matches(['\'', '=', '"']).trim_end_matches('"');
    let number = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|end| number.strip_suffix(end))
        .unwrap_or(number);
    if number.parse::<u128>().is_ok() { number } else { id }
}

pub fn fingerprint(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_string()
}

fn is_safe(id: &str) -> bool {
    (1..=LONGEST_FOLDER_BYTES).contains(&id.len())
        && id.chars().all(|c| c.is_alphanumeric() || " -_.,()+@'".contains(c))
        && !id.starts_with(['.', '-', ' '])
        && !id.ends_with(['.', ' '])
        && !is_windows_device(id)
}

fn is_windows_device(id: &str) -> bool {
    let stem = id.split('.').next().unwrap_or(id).trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || port.is_some_and(|n| n.chars().count() == 1 && n.chars().all(char::is_numeric))
}

impl From<&str> for StudentId {
    fn from(id: &str) -> Self {
        Self(id.to_owned())
    }
}

impl AsRef<str> for StudentId {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for StudentId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
