//! One edit that may mend a step.

use queens_checks::step::{Sources, Step};
use queens_checks::verdict::Edit;
use queens_runner::Location;

use crate::syntax::Bytes;

const MOST_DIFF_LINES: usize = 24;

/// Some bytes of a text, and what takes their place.
pub type Splice = (Bytes, String);

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// Its path below `src/`.
    pub file: String,
    pub splices: Vec<Splice>,
    /// The byte that the student is pointed to.
    pub at: usize,
    /// Lower for an edit that beginners more often need.
    pub rank: u8,
}

/// The text with each splice made, but for one that overlaps another or does not fit.
pub fn spliced(text: &str, splices: impl IntoIterator<Item = Splice>) -> String {
    let mut splices = Vec::from_iter(splices);
    splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (bytes, new) in splices {
        if let (Some(before), Some(_)) = (text.get(copied..bytes.start), text.get(bytes.clone())) {
            result.extend([before, &new]);
            copied = bytes.end;
        }
    }
    result + &text[copied..]
}

pub fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}

impl Candidate {
    pub fn apply(&self, sources: &Sources) -> Sources {
        let mut edited = sources.clone();
        edited.insert(self.file.clone(), spliced(&sources[&self.file], self.splices.clone()));
        edited
    }

    /// Where a byte of the edited file was before the edit.
    fn origin(&self, byte: usize) -> usize {
        let mut splices: Vec<&Splice> = self.splices.iter().collect();
        splices.sort_by_key(|(bytes, _)| bytes.start);
        splices.into_iter().fold(byte, |byte, (old, new)| match byte >= old.start + new.len() {
            true => byte + old.len() - new.len(),
            false => byte.min(old.start),
        })
    }
}

/// The candidates, each made after the one before, as the student is told of them.
pub fn describe(step: &Step, handed_in: &Sources, candidates: &[Candidate]) -> Vec<Edit> {
    let mut before = handed_in.clone();
    let edit = |(index, candidate): (usize, &Candidate)| {
        let Candidate { file, at, .. } = candidate;
        let after = candidate.apply(&before);
        let diff = diff(&before[file], &after[file]);
        let earlier = candidates[..index].iter().rev().filter(|it| it.file == *file);
        let line = line_at(&handed_in[file], earlier.fold(*at, |byte, it| it.origin(byte)));
        before = after.clone();
        Edit { location: Location::new(&format!("{}/{file}", step.source_folder()), line), diff }
    };
    candidates.iter().enumerate().map(edit).collect()
}

/// The lines that change, and those beside them.
fn diff(before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|text| Vec::from_iter(text.lines()));
    let lines = Vec::from_iter(diff::slice(&before, &after).into_iter().map(|line| match line {
        diff::Result::Both(line, _) => (' ', line),
        diff::Result::Left(line) => ('-', line),
        diff::Result::Right(line) => ('+', line),
    }));
    let is_shown = |&at: &usize| {
        lines[..lines.len().min(at + 2)][at.saturating_sub(1)..].iter().any(|it| it.0 != ' ')
    };
    let shown = (0..lines.len()).filter(is_shown).take(MOST_DIFF_LINES).map(|at| lines[at]);
    Vec::from_iter(shown.map(|(sign, line)| format!("{sign} {}", line.trim_end()))).join("\n")
}
