//! A student's own code, with the lines that the feedback points to marked.

use queens_checks::report::graded::shown_repair;
use queens_checks::steps;
use queens_checks::text::escape_controls;
use queens_checks::verdict::Verdict;
use queens_runner::Location;

use super::highlight::{self, Language, Line};
use crate::report::feedback_text::Feedback;

/// A page shows this much code, which is ten times a long submission.
const MOST_BYTES: usize = 256 << 10;

pub struct Listing {
    pub files: Vec<File>,
}

pub struct File {
    pub path: String,
    /// Whether it has to do with a lost point.
    pub is_open: bool,
    pub is_cut: bool,
    pub lines: Vec<Line>,
    /// Line numbers, and what happened at each.
    marks: Vec<(usize, &'static str)>,
}

impl Listing {
    pub fn new(feedback: &Feedback) -> Listing {
        let Feedback { row, scheme, submission, .. } = feedback;
        let judgements = || row.steps.iter().map(|step| &step.mark.judgement);
        let edits = judgements().flat_map(|it| shown_repair(it, scheme)).flat_map(|it| &it.edits);
        let edits = edits.map(|edit| (edit.location.clone(), "the edit goes here"));
        let marks: Vec<_> =
            judgements().flat_map(|it| it.causes()).filter_map(mark).chain(edits).collect();
        let mut room = MOST_BYTES;
        let mut file = |path: String, code: &str, language, is_open: bool| {
            let shown = &code[..code.floor_char_boundary(room)];
            room -= shown.len();
            let lines = highlight::lines(shown, language);
            let here = marks.iter().filter(|(at, _)| at.file == path && at.line <= lines.len());
            let marks: Vec<_> = here.map(|(at, what)| (at.line, *what)).collect();
            File {
                path: escape_controls(&path),
                is_open: is_open || !marks.is_empty(),
                is_cut: shown.len() < code.len(),
                lines,
                marks,
            }
        };
        let mut files = Vec::new();
        for step in steps::begun(&submission.steps) {
            let mut marks = row.steps.iter().map(|step| &step.mark);
            let fails =
                marks.any(|mark| mark.number == step.number && !mark.judgement.is_perfect());
            files.extend(submission.steps[&step.number].iter().map(|(path, code)| {
                file(format!("{}/{path}", step.source_folder()), code, Language::Rust, fails)
            }));
        }
        let c_files = submission.c_files.iter();
        files.extend(c_files.map(|(path, code)| file(path.clone(), code, Language::C, true)));
        Listing { files }
    }

    /// The id in the page of a marked line, given as `file:line`.
    pub fn id_of(&self, location: &str) -> Option<String> {
        let (path, line) = location.rsplit_once(':')?;
        let (file, line) = (self.files.iter().find(|file| file.path == path)?, line.parse().ok()?);
        file.mark_at(&line).map(|_| file.id_of(&line))
    }
}

impl File {
    pub fn mark_at(&self, line: &usize) -> Option<&'static str> {
        self.marks.iter().find(|(marked, _)| marked == line).map(|&(_, what)| what)
    }

    pub fn id_of(&self, line: &usize) -> String {
        format!("{}:{line}", self.path)
    }
}

fn mark(verdict: &Verdict) -> Option<(Location, &'static str)> {
    match verdict {
        Verdict::Failed(failure) if let Some((at, _)) = &failure.bad_move => {
            Some((at.clone(), "first bad move"))
        }
        Verdict::Failed(failure) => Some((failure.location.clone()?, "panicked here")),
        Verdict::Unwritten { todo } => Some((todo.clone()?, "not written yet")),
        Verdict::Refused(error) => Some((error.location.clone()?, "first compile error")),
        _ => None,
    }
}
