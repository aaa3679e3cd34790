//! `submission_metadata.json`: who handed in, when, and when it was due.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use crate::student::{Arrival, Platform, Student, Submitted};

#[derive(Deserialize)]
pub struct Metadata {
    created_at: Timestamp,
    assignment: Option<Dates>,
    /// Several for a group, and none when an instructor tests the autograder.
    #[serde(default)]
    users: Vec<User>,
}

#[derive(Deserialize)]
struct User {
    name: Option<String>,
    email: Option<String>,
    /// Text, a number or nothing.
    #[serde(default)]
    sid: Value,
    /// This student's own dates, which include any extension.
    assignment: Option<Dates>,
}

#[derive(Deserialize)]
struct Dates {
    due_date: Option<Timestamp>,
}

impl Metadata {
    pub fn read(path: &Path) -> Result<Metadata> {
        let cannot_read = || format!("cannot read {}", path.display());
        serde_json::from_slice(&fs::read(path).with_context(cannot_read)?).with_context(cannot_read)
    }

    /// A group has the latest of its members' due dates.
    pub fn due(&self) -> Option<Timestamp> {
        let common = self.assignment.as_ref().and_then(|dates| dates.due_date);
        let own = |user: &User| user.assignment.as_ref()?.due_date;
        self.users.iter().filter_map(|user| own(user).or(common)).max().or(common)
    }

    /// A group is one student, who answers to the id and the email address of every member.
    pub fn student(&self) -> Student {
        let aliases: Vec<String> = self.users.iter().flat_map(User::ids).collect();
        let names: Vec<&str> = self.users.iter().filter_map(|user| user.name.as_deref()).collect();
        let id = aliases.first().map_or("submission", String::as_str);
        let student = Student::new(Platform::Gradescope, id, &names.join(", "));
        let submitted = Some(Submitted::Exact(self.created_at));
        // With no due date here or in the rubric, nothing is late.
        Student {
            arrival: Arrival { late: false, submitted, days_late: Some(0) },
            aliases,
            ..student
        }
    }
}

impl User {
    fn ids(&self) -> impl Iterator<Item = String> {
        let sid = match &self.sid {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        sid.into_iter().chain(self.email.clone()).filter(|id| !id.is_empty())
    }
}
