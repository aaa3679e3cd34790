//! Gradescope: `submission_55/` folders, and `submission_metadata.yml` to say whose they are.
//!
//! The metadata is read line by line. Real files are bulky, and YAML libraries refuse some of them.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use crate::intake::names;
use crate::intake::tree::{Entry, Node};
use crate::intake::upload::Upload;
use crate::student::{Platform, Student, Submitted};

const METADATA: &str = "submission_metadata.yml";
const LONGEST_LINE: usize = 4096;

#[derive(Default)]
struct Record {
    submitters: Vec<Submitter>,
    created: Option<Submitted>,
}

#[derive(Default)]
struct Submitter {
    name: String,
    sid: String,
    email: String,
}

pub fn count(entries: &[Entry]) -> usize {
    let has_metadata = entries.iter().any(|entry| entry.name == METADATA);
    entries.iter().filter(|entry| has_metadata && entry.name.starts_with("submission_")).count()
}

/// Each member of a group gets the group's files. A folder without a record stays in `entries`.
pub fn take(entries: &mut Vec<Entry>) -> Result<Vec<Upload>> {
    let mut records = BTreeMap::new();
    for entry in entries.extract_if(.., |entry| entry.name == METADATA) {
        if let Node::File(file) = entry.node {
            records = file.read(read_records).with_context(|| format!("cannot read {METADATA}"))?;
        }
    }
    records.retain(|_, record| !record.submitters.is_empty());
    let folders: BTreeMap<_, _> = entries
        .extract_if(.., |entry| records.contains_key(&entry.name))
        .map(|entry| (entry.name.clone(), entry))
        .collect();

    let mut uploads = Vec::new();
    for (folder, Record { submitters, created }) in &records {
        for Submitter { name, sid, email } in submitters {
            let id = [sid, email].into_iter().find(|id| !id.is_empty()).unwrap_or(folder);
            let name = if name.is_empty() { id } else { name };
            let mut student = Student::new(Platform::Gradescope, id, name);
            student.arrival.submitted = *created;
            // Without either id, the name is all that keeps the members of a group apart.
            let alias = if id == folder { name } else { email };
            student.aliases.extend(Some(alias.clone()).filter(|alias| !alias.is_empty()));
            if submitters.len() > 1 {
                student.notes.push(format!("handed in by a group of {}", submitters.len()));
            }
            uploads.push(Upload::new(student, folders.get(folder).cloned().into_iter().collect()));
        }
    }
    Ok(uploads)
}

fn read_records(content: &mut dyn Read) -> io::Result<BTreeMap<String, Record>> {
    let mut records: Vec<(String, Record)> = Vec::new();
    let mut section = String::new();
    let mut bytes = Vec::new();
    for byte in BufReader::new(DecodeReaderBytes::new(content).chain(&b"\n"[..])).bytes() {
        let byte = byte?;
        if !b"\r\n".contains(&byte) {
            bytes.extend((bytes.len() < LONGEST_LINE).then_some(byte));
            continue;
        }
        let line = encoding_rs::UTF_8.decode(&bytes).0;
        let line = line.trim_end();
        if let Some(key) = line.strip_suffix(':')
            && key.strip_prefix("submission_").is_some_and(names::is_number)
        {
            records.push((key.to_owned(), Record::default()));
            section.clear();
        } else if let Some((_, record)) = records.last_mut() {
            record.read_line(line, &mut section);
        }
        bytes.clear();
    }
    Ok(records.into_iter().collect())
}

impl Record {
    /// `section` is the record's latest own key. Deeper ones, as under `:history:`, are not its own.
    fn read_line(&mut self, line: &str, section: &mut String) {
        let field = line.trim_start_matches([' ', '-']);
        let indent = &line[..line.len() - field.len()];
        let Some((key, value)) = field.trim_start_matches(':').split_once(':') else { return };
        if indent == "  " {
            key.clone_into(section);
            if key == "created_at" {
                self.created = parse_time(&scalar(value));
            }
        } else if section == "submitters" {
            if indent.contains('-') {
                self.submitters.push(Submitter::default());
            }
            match (key, self.submitters.last_mut()) {
                ("name", Some(submitter)) => submitter.name = scalar(value),
                ("sid", Some(submitter)) => submitter.sid = scalar(value),
                ("email", Some(submitter)) => submitter.email = scalar(value),
                _ => {}
            }
        }
    }
}

fn scalar(value: &str) -> String {
    let value = value.trim();
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    if let Some(text) = inside('\'') {
        text.replace("''", "'")
    } else if let Some(text) = inside('"') {
        serde_json::from_str(&value.replace("\\x", "\\u00")).unwrap_or_else(|_| text.to_owned())
    } else if ["~", "null"].contains(&value) {
        String::new()
    } else {
        value.to_owned()
    }
}

/// `2030-01-31 23:58:07.000000000 Z`, perhaps after an anchor such as `&1`. YAML's default is UTC.
fn parse_time(value: &str) -> Option<Submitted> {
    let mut words = value.split_whitespace().skip_while(|word| word.starts_with('&'));
    let (date, time, zone) = (words.next()?, words.next()?, words.next().unwrap_or("Z"));
    format!("{date}T{time}{zone}").parse().ok().map(Submitted::Exact)
}
