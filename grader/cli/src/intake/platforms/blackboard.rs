//! Blackboard: `PA0_jdoe_attempt_2030-01-31-23-58-07_PA0.tar`, and a receipt for each attempt.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use jiff::civil::DateTime;

use crate::intake::limits;
use crate::intake::tree::{Entry, Node};
use crate::intake::upload::{Upload, renamed, shared_prefix, take_parsed};
use crate::student::{Arrival, Platform, Student, Submitted};

struct Name {
    /// `PA0_jdoe`. Both halves may hold underscores.
    owner: String,
    time: DateTime,
    /// A receipt has none.
    original: Option<String>,
}

#[derive(Default)]
struct Receipt {
    name: Option<String>,
    username: Option<String>,
    /// From a file's name in the download to the name that its student gave it.
    originals: HashMap<String, String>,
}

pub fn count(entries: &[Entry]) -> usize {
    entries.iter().filter_map(|entry| parse(&entry.name)).count()
}

pub fn is_receipt(entry: &Entry) -> bool {
    parse(&entry.name).is_some_and(|name| name.original.is_none())
}

pub fn take(entries: &mut Vec<Entry>) -> Result<Vec<Upload>> {
    let parsed = take_parsed(entries, parse);
    let mut receipts: BTreeMap<&str, Receipt> = BTreeMap::new();
    for (name, entry) in parsed.iter().filter(|(name, _)| name.original.is_none()) {
        // The file names say enough to grade by, so a broken receipt stops nothing.
        if let Node::File(file) = &entry.node
            && let Ok(text) = file.text(limits::TEXT_BYTES, &entry.name)
        {
            receipts.entry(&name.owner).or_default().read(&text, &name.owner);
        }
    }
    let assignment = receipts
        .iter()
        .find_map(|(owner, receipt)| owner.strip_suffix(receipt.username.as_deref()?))
        .unwrap_or_else(|| shared_prefix(parsed.iter().map(|(name, _)| name.owner.as_str()), '_'));

    let uploads = parsed.iter().map(|(Name { owner, time, original }, entry)| {
        let receipt = receipts.get(owner.as_str());
        let username = (receipt.and_then(|receipt| receipt.username.as_deref()))
            .or(owner.strip_prefix(assignment).filter(|_| !assignment.is_empty()))
            .unwrap_or_else(|| owner.rsplit('_').next().unwrap_or(owner));
        let name = receipt.and_then(|receipt| receipt.name.as_deref()).unwrap_or(username);
        let arrival = Arrival::at(Some(Submitted::Local(*time)));
        let student = Student { arrival, ..Student::new(Platform::Blackboard, username, name) };
        let original = receipt.and_then(|r| r.originals.get(&entry.name)).or(original.as_ref());
        Upload::new(student, vec![renamed(entry.clone(), original.map_or("", String::as_str))])
    });
    Ok(uploads.collect())
}

fn parse(name: &str) -> Option<Name> {
    const STAMP: &str = "2030-01-31-23-58-07";
    name.match_indices('_').find_map(|(at, _)| {
        let (stamp, rest) = name[at + 1..].split_at_checked(STAMP.len())?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()?;
        // The word is "attempt" in the course's language.
        let (owner, word) = name[..at].rsplit_once('_')?;
        let is_attempt = owner.contains('_') && word.chars().all(char::is_alphabetic);
        let original = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?.to_owned()) };
        is_attempt.then(|| Name { owner: owner.to_owned(), time, original })
    })
}

impl Receipt {
    fn read(&mut self, text: &str, owner: &str) {
        let mut fields = text.split(['\r', '\n']).filter_map(|line| line.split_once(':'));
        // The name comes first in every language. Later lines may be the student's own writing.
        if let Some((_label, who)) = fields.next() {
            let who = who.trim();
            let with_username = who.strip_suffix(')').and_then(|who| who.rsplit_once(" ("));
            let (name, username) = with_username.map_or((who, None), |(n, user)| (n, Some(user)));
            self.name = Some(name.to_owned()).filter(|name| !name.is_empty());
            self.username = username
                .filter(|user| !user.is_empty() && owner.ends_with(&format!("_{user}")))
                .map(str::to_owned);
        }
        let mut original = None;
        for (label, value) in fields {
            match label.trim() {
                "Original filename" => original = Some(value.trim().to_owned()),
                "Filename" => {
                    self.originals.extend(original.take().map(|o| (value.trim().into(), o)))
                }
                _ => {}
            }
        }
    }
}
