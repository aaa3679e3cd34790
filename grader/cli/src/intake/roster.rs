//! The class list: one student for each id, with their attempts.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Error, Result, bail};
use jiff::tz::TimeZone;

use super::attempts::Attempt;
use super::find_sources;
use super::tree::{Entry, Node};
use super::unreadable::Unreadable;
use crate::student::{Arrival, Student, StudentId, id_key, plain_id};
use crate::submission::Submission;

#[derive(Default)]
pub struct Roster {
    students: Vec<Student>,
    /// For each student. The last counts.
    attempts: Vec<Vec<Attempt>>,
    /// Who has each id, and who each other id, by its [`id_key`].
    ids: [HashMap<String, Vec<StudentId>>; 2],
    /// What lay among the submissions but is nobody's.
    pub ignored: Vec<String>,
    /// The ids of the last run.
    pub former: Vec<StudentId>,
}

impl Roster {
    pub(super) fn new(
        class: impl Iterator<Item = (Student, Vec<Attempt>)>,
        ignored: Vec<String>,
    ) -> Roster {
        let mut class = Vec::from_iter(class);
        class.sort_by(|(one, _), (other, _)| one.id.cmp(&other.id));
        let mut roster = Roster { ignored, ..Roster::default() };
        for (student, attempts) in class {
            let index = roster.enrol(student);
            roster.attempts[index] = attempts;
        }
        roster
    }

    /// A class of one, whose submission is all that `folder` holds.
    pub fn of_one(student: Student, folder: &Path) -> Result<Roster> {
        let node = Node::Folder { path: folder.into(), skip: Path::new("").into() };
        let files = node.children().with_context(|| format!("cannot read {}", folder.display()))?;
        let attempts = vec![Attempt::new(files, student.arrival)];
        Ok(Roster::new([(student, attempts)].into_iter(), Vec::new()))
    }

    /// In order of id.
    pub fn students(&self) -> &[Student] {
        &self.students
    }

    /// The student with this id, as a spreadsheet may have changed it, or else with this other id.
    pub fn find(&self, id: &str) -> Result<Option<StudentId>> {
        let as_typed = [id, id.trim_start_matches('\'')].map(StudentId::from);
        if let Some(exact) = as_typed.iter().find(|id| self.position(id).is_ok()) {
            return Ok(Some(exact.clone()));
        }
        let key = id_key(as_typed[1].as_ref());
        match self.ids.iter().find_map(|ids| ids.get(&key)).map(Vec::as_slice) {
            Some([one, other, ..]) => {
                bail!("{id:?} fits both {one} and {other}. Use the id in grades.csv")
            }
            found => Ok(found.and_then(<[_]>::first).cloned()),
        }
    }

    /// The id for a student who is not in the roster, whatever a spreadsheet has made of it.
    pub fn new_id(&self, typed: &str) -> StudentId {
        let key = id_key(typed);
        let former = self.former.iter().find(|id| id_key(id.as_ref()) == key);
        former.cloned().unwrap_or_else(|| plain_id(typed).into())
    }

    /// Reads the submission of `students()[index]`.
    pub fn read(&self, index: usize) -> Result<Submission, Unreadable> {
        self.attempts[index].last().expect("every student has an attempt").read()
    }

    /// When that submission's sources first came in: in the inputs, and by `add`.
    pub fn arrivals(&self, index: usize, submission: &Submission) -> [Option<Arrival>; 2] {
        let (last, earlier) =
            self.attempts[index].split_last().expect("every student has an attempt");
        let is_same =
            |it: &&Attempt| it.read().is_ok_and(|it| it.sources_id() == submission.sources_id());
        let same: Vec<&Attempt> = earlier.iter().filter(is_same).chain([last]).collect();
        [false, true].map(|is_added| {
            Arrival::earliest(
                same.iter().map(|it| (it.added_beside.is_some() == is_added).then_some(it.arrival)),
            )
        })
    }

    /// The id of the student's latest sources in the inputs. Empty if none can be read.
    pub fn sources_in_inputs(&self, id: &StudentId) -> String {
        let latest = self.position(id).ok().and_then(|index| self.latest_in_inputs(index));
        latest.map(Attempt::sources_id).unwrap_or_default()
    }

    /// Whether added work counts, though the inputs have since got other work that may be later.
    pub fn has_work_since_added(&self, index: usize, submission: &Submission) -> bool {
        let Some(Attempt { added_beside: Some(then), arrival, .. }) = self.attempts[index].last()
        else {
            return false;
        };
        self.latest_in_inputs(index).is_some_and(|latest| {
            let is_ordered = arrival.submitted.and(latest.arrival.submitted).is_some();
            !is_ordered && ![then, &submission.sources_id()].contains(&&latest.sources_id())
        })
    }

    fn latest_in_inputs(&self, index: usize) -> Option<&Attempt> {
        self.attempts[index].iter().rfind(|it| it.added_beside.is_none())
    }

    /// Whether `folder`, a resolved path, lies in somebody's submission.
    pub fn holds(&self, folder: &Path) -> bool {
        let files = self.attempts.iter().flatten().flat_map(|attempt| &attempt.files);
        files.flat_map(|file| file.node.disk_path()).any(|path| folder.starts_with(path))
    }

    /// One more attempt, of a known or a new student. It counts unless another is known to be later.
    /// `beside` is what [`Roster::sources_in_inputs`] gave when it was first added.
    pub fn add(
        &mut self,
        student: Student,
        path: &Path,
        beside: &str,
        zone: &TimeZone,
        admit: impl Fn(&Submission) -> Result<(), String>,
    ) -> Result<()> {
        let arrival = student.arrival;
        let name: String = path.file_name().unwrap_or_default().to_string_lossy().into();
        let about = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        let node = Node::on_disk(path.into(), &about, &Path::new("").into());
        let files = vec![Entry { name: name.clone(), node }];
        let index = self.enrol(student);
        let (student, attempts) = (&mut self.students[index], &mut self.attempts[index]);
        if let Some(last) = attempts.last_mut()
            && find_sources::instead_of_work(&files).is_some_and(|others| others.is_empty())
            && find_sources::readme(&files).is_some()
        {
            last.afterwards.splice(..0, files);
            return Ok(());
        }
        let attempt = Attempt { added_beside: Some(beside.into()), ..Attempt::new(files, arrival) };
        admit(&attempt.read()?).map_err(Error::msg)?;
        let time = |it: &Attempt| it.arrival.submitted.map(|time| time.on_clock_in(zone));
        let is_later = |other: &&Attempt| time(&attempt).is_some_and(|own| time(other) > Some(own));
        let later = attempts.iter().rev().take_while(is_later).count();
        attempts.insert(attempts.len() - later, attempt);
        if later > 0 {
            student.notes.push(format!("{name} was added, but a later attempt counts"));
        } else {
            student.arrival = arrival;
            student.notes = vec![format!("graded from {name}, which was added")];
        }
        Ok(())
    }

    /// Makes the submission of `partner` count for a known or a new student.
    pub fn pair(&mut self, student: Student, partner: &StudentId) {
        let index = self.enrol(student);
        let from = self.position(partner).expect("the partner is in the class");
        let Student { name, arrival, .. } = self.students[from].clone();
        let own = if self.attempts[index].is_empty() { "" } else { ", and not your own" };
        self.attempts[index] = self.attempts[from].clone();
        let student = &mut self.students[index];
        (student.same_as, student.arrival) = (Some(partner.clone()), arrival);
        student.notes = vec![format!("the work that {name} handed in counts{own}")];
    }

    /// The student's index. One who is new has no attempt yet.
    fn enrol(&mut self, student: Student) -> usize {
        self.position(&student.id).unwrap_or_else(|index| {
            let ids = student.aliases.iter().map(|alias| (1, alias.as_str()));
            for (kind, id) in ids.chain([(0, student.id.as_ref())]) {
                let owners = self.ids[kind].entry(id_key(id)).or_default();
                owners.extend((!owners.contains(&student.id)).then(|| student.id.clone()));
            }
            self.students.insert(index, student);
            self.attempts.insert(index, Vec::new());
            index
        })
    }

    fn position(&self, id: &StudentId) -> Result<usize, usize> {
        self.students.binary_search_by(|student| student.id.cmp(id))
    }
}
