//! What the last run gave, and what has changed since.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use queens_checks::points::Points;
use queens_checks::scheme::Scheme;
use serde::Deserialize;

use crate::results::{self, Change, Results, Row, Status, StepColumn};
use crate::spreadsheet::as_text;
use crate::student::{Student, StudentId};

/// The little of `results.json` that is compared. It is held while processes start, which the
/// whole would slow.
#[derive(Deserialize)]
pub struct LastRun {
    steps: Vec<StepColumn>,
    students: Vec<Grade>,
}

#[derive(Deserialize)]
struct Grade {
    student: Who,
    status: Status,
    total: Option<Points>,
    adjustments: Vec<String>,
    steps: Vec<StepPoints>,
    #[serde(default)]
    code: String,
}

#[derive(Deserialize)]
struct Who {
    id: StudentId,
    name: String,
    same_as: Option<StudentId>,
}

#[derive(Deserialize)]
struct StepPoints {
    number: u8,
    points: Points,
}

impl LastRun {
    pub fn read(class: &Path) -> Result<Option<LastRun>> {
        class.join(results::FILE).is_file().then(|| results::read(class)).transpose()
    }

    /// The ids that are not among `students`, which are in order of id.
    pub fn dropped(&self, students: &[Student], with_partners: bool) -> Vec<String> {
        let is_gone = |id: &&StudentId| students.binary_search_by(|it| it.id.cmp(id)).is_err();
        self.students
            .iter()
            .filter(|it| with_partners || it.student.same_as.is_none())
            .map(|it| &it.student.id)
            .filter(is_gone)
            .map(ToString::to_string)
            .collect()
    }

    /// The students whose work could be graded.
    pub fn graded(&self) -> HashSet<&StudentId> {
        let graded = self.students.iter().filter(|it| it.status == Status::Graded);
        graded.map(|it| &it.student.id).collect()
    }

    pub fn ids(&self) -> Vec<StudentId> {
        self.students.iter().map(|it| it.student.id.clone()).collect()
    }

    /// Whether these grades cannot have come of the default rubric, whose scheme this is.
    pub fn shows_a_rubric(&self, usual: &Scheme) -> bool {
        let is_usual = |column: &StepColumn| {
            let step = usual.steps().find(|step| step.number() == column.number);
            step.is_some_and(|step| {
                (usual.worth(step).points, usual.worth(step).bonus) == (column.points, column.bonus)
            })
        };
        !self.steps.iter().all(is_usual)
            || self.students.iter().any(|it| !it.adjustments.is_empty())
    }

    pub fn changes(&self, results: &Results) -> Vec<Change> {
        let mut before: HashMap<_, _> =
            self.students.iter().map(|it| (&it.student.id, it)).collect();
        let change = |id: &StudentId, name: &str, from, to, why: &str| Change {
            id: id.to_string(),
            name: name.into(),
            from,
            to,
            why: why.into(),
        };
        let mut changes = Vec::new();
        for row in &results.students {
            let Student { id, name, .. } = &row.student;
            match before.remove(id) {
                Some(old) if old.total == row.total => {}
                Some(old) => changes.push(change(
                    id,
                    name,
                    old.total,
                    row.total,
                    &self.why(old, row, results),
                )),
                None => changes.push(change(id, name, None, row.total, "new in the class")),
            }
        }
        let gone = self.students.iter().filter(|old| before.contains_key(&old.student.id));
        changes.extend(gone.map(|old| {
            change(&old.student.id, &old.student.name, old.total, None, "dropped from the class")
        }));
        changes
    }

    fn why(&self, old: &Grade, new: &Row, results: &Results) -> String {
        let is_new_work = old.code != new.code && !old.code.is_empty() && !new.code.is_empty();
        let mut reasons = Vec::from_iter(is_new_work.then(|| "other work counts".to_owned()));
        reasons.extend((old.status != new.status).then(|| format!("now {}", new.status)));
        for (step, column) in new.steps.iter().zip(&results.steps) {
            let was = old.steps.iter().find(|it| it.number == column.number);
            if let Some(was) = was.filter(|was| was.points != step.points) {
                let cause = match self
                    .steps
                    .iter()
                    .any(|it| (it.number, it.points) == (column.number, column.points))
                {
                    false => format!(", as it is now worth {}", column.points),
                    true if is_new_work => String::new(),
                    true => ", as the rubric or the grader changed".into(),
                };
                reasons.push(format!(
                    "step {} went from {} to {}{cause}",
                    column.number, was.points, step.points
                ));
            }
        }
        let lacks = |columns: &[StepColumn], number| columns.iter().all(|it| it.number != number);
        let dropped = old.steps.iter().filter(|it| lacks(&results.steps, it.number));
        reasons.extend(dropped.map(|it| format!("step {} was dropped", it.number)));
        let added = results.steps.iter().filter(|it| lacks(&self.steps, it.number));
        reasons.extend(added.map(|it| format!("step {} was added", it.number)));
        reasons.extend(
            not_among(&old.adjustments, &new.adjustments).map(|it| format!("no longer {it}")),
        );
        reasons.extend(not_among(&new.adjustments, &old.adjustments).cloned());
        reasons.join("; ")
    }
}

/// A late penalty is the same adjustment whatever points it is taken off.
fn not_among<'a>(these: &'a [String], those: &[String]) -> impl Iterator<Item = &'a String> {
    fn rule(adjustment: &str) -> Option<&str> {
        adjustment.split("% taken off ").next()
    }
    these.iter().filter(|this| those.iter().all(|that| rule(that) != rule(this)))
}

pub fn append(class: &Path, changes: &[Change]) -> Result<()> {
    let path = class.join(results::CHANGES);
    let write = || {
        let mut rows = csv::Writer::from_writer(Vec::new());
        if !path.exists() {
            rows.write_record(["time", "student", "name", "from", "to", "why"])?;
        }
        let now = jiff::tz::TimeZone::system()
            .to_datetime(jiff::Timestamp::now())
            .strftime("%F %T")
            .to_string();
        for Change { id, name, from, to, why } in changes {
            let [from, to] =
                [from, to].map(|total| total.map(|it| it.to_string()).unwrap_or_default());
            rows.write_record([now.clone(), as_text(id), as_text(name), from, to, as_text(why)])?;
        }
        anyhow::Ok(
            File::options()
                .create(true)
                .append(true)
                .open(&path)?
                .write_all(&rows.into_inner()?)?,
        )
    };
    if changes.is_empty() {
        Ok(())
    } else {
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}
