//! A student's attempts, in the order in which they count.

use std::collections::BTreeMap;

use super::names::some_of;
use super::tree::Entry;
use super::unreadable::Unreadable;
use super::upload::Upload;
use super::{find_sources, platforms};
use crate::student::{Arrival, Platform, Student};
use crate::submission::Submission;

#[derive(Clone)]
pub struct Attempt {
    pub files: Vec<Entry>,
    /// What was sent later and holds no work, such as a README, the latest first.
    pub afterwards: Vec<Entry>,
    pub arrival: Arrival,
    /// For one that came by `add`: the id of the sources that the inputs had then.
    pub added_beside: Option<String>,
}

impl Attempt {
    pub fn new(files: Vec<Entry>, arrival: Arrival) -> Attempt {
        Attempt { files, afterwards: Vec::new(), arrival, added_beside: None }
    }

    pub fn read(&self) -> Result<Submission, Unreadable> {
        let submission = find_sources::read(&self.files)?;
        let mut later = self.afterwards.chunks(1);
        Ok(Submission {
            readme: later.find_map(find_sources::readme).or(submission.readme),
            ..submission
        })
    }

    /// Empty if it cannot be read.
    pub fn sources_id(&self) -> String {
        self.read().map(|it| it.sources_id()).unwrap_or_default()
    }
}

/// For each person: the upload that counts, and all their attempts, which it is the last of.
pub fn by_person(uploads: Vec<Upload>) -> impl Iterator<Item = (Upload, Vec<Attempt>)> {
    let mut people: BTreeMap<_, Vec<Upload>> = BTreeMap::new();
    for (index, upload) in uploads.into_iter().enumerate() {
        let Student { platform, id, aliases, .. } = &upload.student;
        // Only a platform can say that two entries are one person's.
        let apart = matches!(platform, Platform::Plain | Platform::Git).then_some(index);
        // Two people may have typed one student id into Gradescope.
        let aliases = (*platform == Platform::Gradescope).then(|| aliases.clone());
        people.entry((*platform, id.clone(), aliases, apart)).or_default().push(upload);
    }
    people.into_values().filter_map(in_order)
}

fn in_order(uploads: Vec<Upload>) -> Option<(Upload, Vec<Attempt>)> {
    // Attempts in an unknown order are read together, so that a difference is reported.
    let is_ordered = uploads.iter().all(|upload| upload.order.is_some());
    let mut whole: BTreeMap<_, Vec<Upload>> = BTreeMap::new();
    for upload in uploads {
        whole.entry(upload.order.filter(|_| is_ordered)).or_default().push(upload);
    }
    let (mut latest, mut attempts) = (None::<Upload>, Vec::<Attempt>::new());
    for upload in whole.into_values().flat_map(|parts| parts.into_iter().reduce(Upload::join)) {
        let sent = upload.files.iter().filter(|file| !platforms::is_receipt(file));
        let sent = Vec::from_iter(sent.cloned());
        let others = latest.as_ref().and_then(|_| find_sources::instead_of_work(&sent));
        match (latest.as_mut(), attempts.last_mut(), others) {
            (Some(latest), Some(attempt), Some(others)) => {
                latest.student.notes.extend((!others.is_empty()).then(|| {
                    format!("a later attempt does not count, as it holds only {}", some_of(&others))
                }));
                attempt.afterwards.splice(..0, upload.files);
                // Canvas takes feedback only on the last thing that was sent.
                latest.student.feedback_file = upload.student.feedback_file;
            }
            _ => {
                attempts.push(Attempt::new(upload.files.clone(), upload.student.arrival));
                latest = Some(upload);
            }
        }
    }
    let mut latest = latest?;
    if attempts.len() > 1 {
        latest.student.notes.push(format!("the latest of {} attempts", attempts.len()));
    }
    Some((latest, attempts))
}
