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
    /// Nothing for C, whose programs share their files.
    step: Option<u8>,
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
        let judgements = || row.steps.iter().map(|step| &step.judged.judgement);
        let edits = judgements().flat_map(|it| shown_repair(it, scheme)).flat_map(|it| &it.edits);
        let edits = edits.map(|edit| (edit.location.clone(), "the edit goes here"));
        let marks: Vec<_> =
            judgements().flat_map(|it| it.causes()).filter_map(mark).chain(edits).collect();
        let mut room = MOST_BYTES;
        let mut file = |path: String, code: &str, step: Option<u8>, is_open: bool| {
            let language = if step.is_some() { Language::Rust } else { Language::C };
            let shown = &code[..code.floor_char_boundary(room)];
            room -= shown.len();
            let lines = highlight::lines(shown, language);
            let here = marks.iter().filter(|(at, _)| at.file == path && at.line <= lines.len());
            let marks: Vec<_> = here.map(|(at, what)| (at.line, *what)).collect();
            File {
                path: escape_controls(&path),
                step,
                is_open: is_open || !marks.is_empty(),
                is_cut: shown.len() < code.len(),
                lines,
                marks,
            }
        };
        let mut files = Vec::new();
        for step in steps::begun(&submission.steps) {
            let mut judged = row.steps.iter().map(|step| &step.judged);
            let fails = judged.any(|it| it.number == step.number && !it.judgement.is_perfect());
            files.extend(submission.steps[&step.number].iter().map(|(path, code)| {
                file(format!("{}/{path}", step.source_folder()), code, Some(step.number), fails)
            }));
        }
        let c_files = submission.c_files.iter();
        files.extend(c_files.map(|(path, code)| file(path.clone(), code, None, true)));
        Listing { files }
    }

    /// Where in this step's code to look first, which is also its id in the page.
    pub fn link_for(&self, step: u8) -> Option<String> {
        let mut files = self.files.iter().filter(|file| file.step == Some(step));
        let marked = files.clone().find_map(|file| Some(file.id_of(&file.marks.last()?.0)));
        let main = files.clone().find(|file| file.path.ends_with("/lib.rs")).or(files.next());
        marked.or(main.map(|file| file.path.clone()))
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
