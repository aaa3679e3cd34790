//! A student's attempts, in the order in which they count.

use std::collections::BTreeMap;

use super::limits::ReadBudget;
use super::tree::Entry;
use super::unreadable::Unreadable;
use super::upload::Upload;
use super::{find_sources, layout};
use crate::student::{Arrival, Platform, Student};
use crate::submission::Submission;

#[derive(Clone)]
pub struct Attempt {
    pub files: Vec<Entry>,
    /// What was sent later and holds no work, such as a README, the latest first.
    pub afterwards: Vec<Entry>,
    pub arrival: Arrival,
    /// Whether it came by `add`, and not in the inputs.
    pub is_added: bool,
}

impl Attempt {
    pub fn new(files: Vec<Entry>, arrival: Arrival) -> Attempt {
        Attempt { files, afterwards: Vec::new(), arrival, is_added: false }
    }

    pub fn read(&self) -> Result<Submission, Unreadable> {
        let submission = find_sources::read(&self.files)?;
        let mut later = self.afterwards.chunks(1);
        Ok(Submission {
            readme: later.find_map(find_sources::readme).or(submission.readme),
            ..submission
        })
    }
}

pub fn hold_work(files: &[Entry]) -> bool {
    files.iter().any(|file| layout::holds_work(file, &ReadBudget::for_submission(), 0))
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
        match latest.as_mut().zip(attempts.last_mut()) {
            Some((latest, attempt)) if !hold_work(&upload.files) => {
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
