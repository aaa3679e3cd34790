//! Reading a rubric, and what it sets.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use queens_checks::mistake;
use queens_checks::points::Points;
use queens_checks::scheme::Scheme;
use queens_runner::Limits;
use serde::{Deserialize, Deserializer};

use super::course::CourseEntry;
use super::late::{Extension, Policy};
use super::own_checks::CheckEntry;
use super::range::{line_of, points, within};
use super::steps::{self, StepEntry};
use crate::assignment::Assignment;
use crate::marks;
use crate::spreadsheet::table::squeezed;
use crate::student::{Arrival, Platform, Student, Submitted};

/// Not the seed that students practise with, so that a table of those answers is no use.
pub(super) const DEFAULT_SEED: u64 = 1848;
const NEAR_MISS: f64 = 0.7;
const LARGEST_FILE: u64 = 4 << 20;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    #[serde(skip)]
    scheme: Scheme,
    seed: Option<u64>,
    near_miss: Option<Share>,
    #[serde(default, deserialize_with = "points")]
    pub max_total: Option<Points>,
    #[serde(default)]
    manual: BTreeMap<toml::Spanned<String>, ManualEntry>,
    #[serde(default)]
    mistakes: BTreeMap<toml::Spanned<String>, Share>,
    #[serde(default)]
    steps: BTreeMap<toml::Spanned<String>, StepEntry>,
    #[serde(default)]
    checks: Vec<toml::Spanned<CheckEntry>>,
    #[serde(default)]
    pub course: CourseEntry,
    #[serde(default)]
    limits: LimitsEntry,
    #[serde(default)]
    pub(super) late: Policy,
    #[serde(default)]
    students: BTreeMap<String, Exception>,
}

#[derive(Clone, Copy, Deserialize)]
struct Share(#[serde(deserialize_with = "share")] f64);

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct ManualEntry {
    #[serde(deserialize_with = "points")]
    points: Option<Points>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct LimitsEntry {
    #[serde(deserialize_with = "time_factor")]
    time_factor: Option<f64>,
    #[serde(deserialize_with = "memory")]
    memory_mb: Option<u64>,
    #[serde(skip)]
    compiler_memory_mb: Option<u64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exception {
    #[serde(default)]
    pub(super) extension: Extension,
    #[serde(default, rename = "override", deserialize_with = "points")]
    pub(super) total: Option<Points>,
    pub(super) reason: String,
}

impl Exception {
    pub(super) fn has_effect(&self) -> bool {
        self.total.is_some() || !matches!(self.extension, Extension::None)
    }
}

impl Rubric {
    /// The rubric in this file, or the default one.
    pub fn load(assignment: &dyn Assignment, path: Option<&Path>) -> Result<Rubric> {
        let Some(path) = path else { return Rubric::parse(assignment, "") };
        let cannot_read = || format!("cannot read the rubric {}", path.display());
        let size = path.metadata().with_context(cannot_read)?.len();
        ensure!(size <= LARGEST_FILE, "{}: a rubric may be 4 MB at most", cannot_read());
        let bytes = fs::read(path).with_context(cannot_read)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Rubric::parse(assignment, &text).with_context(cannot_read)
    }

    pub fn parse(assignment: &dyn Assignment, text: &str) -> Result<Rubric> {
        let mut rubric: Rubric = toml::from_str(text)?;
        rubric.scheme = steps::scheme(assignment, &rubric.steps, text)?;
        let seed = rubric.seed();
        for check in &rubric.checks {
            let added = check.get_ref().add_to(&mut rubric.scheme, assignment, seed);
            added.with_context(|| format!("the check on line {}", line_of(check, text)))?;
        }
        rubric.course.archive.iter().for_each(|name| rubric.scheme.archive.clone_from(name));
        rubric.scheme.near_miss = rubric.near_miss.map_or(NEAR_MISS, |Share(share)| share);
        for (key, Share(share)) in &rubric.mistakes {
            let (id, line) = (key.get_ref(), line_of(key, text));
            let mut known = assignment.mistakes().into_iter().flat_map(mistake::all);
            ensure!(
                known.any(|it| it.id == *id),
                "line {line}: no mistake is called `{id}`. `queens-grader rubric` lists them"
            );
            rubric.scheme.mistakes.insert(id.clone(), *share);
        }
        // As a sheet is read: `comments` is `comment`, and `Style (10)` is `style`.
        let known = marks::HEADINGS.into_iter().flat_map(|it| [it.into(), format!("{it}s")]);
        let others = ["total", "max", "late", "status", ""].map(String::from);
        let steps = assignment.scheme();
        let steps = steps.steps().map(|step| format!("step{}", step.number()));
        let with_points = rubric.manual().into_iter().chain([("adjust".into(), rubric.max())]);
        let with_points = with_points.map(|(name, most)| format!("{name}{most}"));
        let headings = known.chain(others).chain(steps).chain(with_points);
        let mut headings = BTreeSet::from_iter(headings.map(|it| squeezed(&it)));
        for key in rubric.manual.keys() {
            let line = line_of(key, text);
            ensure!(
                headings.insert(squeezed(key.get_ref())),
                "line {line}: another column is called `{key}`. Give this item another name"
            );
        }
        Ok(rubric)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// The points of each item that people mark.
    pub fn manual(&self) -> BTreeMap<String, Points> {
        let items = self.manual.iter();
        items
            .map(|(name, item)| (name.get_ref().clone(), item.points.unwrap_or_default()))
            .collect()
    }

    /// Full marks: the manual items, and everything else but the bonuses.
    pub fn max(&self) -> Points {
        self.manual().into_values().chain([self.scheme.max()]).sum()
    }

    /// For a platform that has its own form for what people mark.
    pub fn drop_manual_items(&mut self) {
        let theirs: Points = self.manual().into_values().sum();
        self.max_total = self.max_total.map(|cap| cap - theirs);
        self.manual.clear();
    }

    pub fn has_a_late_rule(&self) -> bool {
        self.late.has_a_penalty() || self.late.has_a_date()
    }

    /// The due date and the late rule, for a handout.
    pub fn late_rule(&self) -> String {
        self.late.in_words()
    }

    pub fn zone(&self) -> TimeZone {
        self.late.zone()
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            time_factor: self.limits.time_factor.unwrap_or(usual.time_factor),
            memory_mb: self.limits.memory_mb.unwrap_or(usual.memory_mb),
            compiler_memory_mb: self.limits.compiler_memory_mb.unwrap_or(usual.compiler_memory_mb),
        }
    }

    pub fn limit_compiler_memory(&mut self, megabytes: u64) {
        self.limits.compiler_memory_mb = Some(megabytes);
    }

    /// Puts the platform's due date in place of the rubric's.
    pub fn set_due(&mut self, due: Timestamp) -> Result<()> {
        let due = TryFrom::try_from(toml::Value::from(due.to_string()));
        self.late.due = Some(due.map_err(anyhow::Error::msg)?);
        Ok(())
    }

    /// Refuses now what [`Rubric::warnings_for`] would refuse later, of students with exact times.
    pub fn check_for_exact_times(&self) -> Result<()> {
        let arrival = Arrival::at(Some(Submitted::Exact(Timestamp::UNIX_EPOCH)));
        self.students.keys().map(String::as_str).chain([""]).try_for_each(|id| {
            let student = Student { arrival, ..Student::new(Platform::Gradescope, id, id) };
            self.warnings_for(&[student]).map(drop)
        })
    }

    /// Refuses a class that the rubric cannot be applied to, and names the parts that will do nothing.
    pub fn warnings_for(&self, class: &[Student]) -> Result<Vec<String>> {
        ensure!(
            !class
                .iter()
                .any(|student| self.late.lacks_a_zone_for(student, self.extension(student))),
            "the rubric's dates and the download's times cannot be compared without a time zone. \
             Under [late], add a line such as: time_zone = \"America/New_York\""
        );
        for student in class {
            let totals = Vec::from_iter(self.exceptions(student).filter_map(|it| it.total));
            if let Some([one, other]) = totals.windows(2).find(|pair| pair[0] != pair[1]) {
                bail!("the rubric gives {} two overrides, {one} and {other}. Keep one", student.id);
            }
        }
        let mut warnings = Vec::new();
        for key in self.students.keys() {
            match class.iter().filter(|student| is_called(student, key)).count() {
                0 => warnings.push(format!(
                    "The rubric names the student {key:?}, who is not in this class."
                )),
                1 => {}
                count => bail!(
                    "the rubric's student {key:?} fits {count} students. Use the id in grades.csv"
                ),
            }
        }
        let is_untimed = |student: &&Student| {
            matches!(student.platform, Platform::Plain | Platform::Git)
                && student.same_as.is_none()
                && student.arrival.days_late == Some(0)
        };
        let untimed = class.iter().filter(is_untimed).count();
        if self.has_a_late_rule() && untimed > 0 {
            warnings.push(format!(
                "The rubric has a late rule, but {untimed} of the submissions are folders or clones, which have \
                 no time. They are on time unless a marking sheet gives days_late."
            ));
        }
        if let Some(cap) = self.max_total.filter(|&cap| cap < self.max()) {
            warnings.push(format!(
                "The rubric's max_total is {cap}, which is below full marks, {}.",
                self.max()
            ));
        }
        Ok(warnings)
    }

    /// A student may have an entry under each of their ids, and a group one for each member.
    pub(super) fn exceptions<'a>(
        &'a self,
        student: &Student,
    ) -> impl Iterator<Item = &'a Exception> {
        self.students.iter().filter(|(key, _)| is_called(student, key)).map(|(_, it)| it)
    }

    /// The student's entry with the longest extension.
    pub(super) fn extended(&self, student: &Student) -> Option<&Exception> {
        let ends =
            self.exceptions(student).filter_map(|it| Some((it.extension.end(&self.zone())?, it)));
        ends.max_by_key(|&(end, _)| end).map(|(_, it)| it)
    }

    fn extension(&self, student: &Student) -> Extension {
        self.extended(student).map(|exception| exception.extension).unwrap_or_default()
    }
}

fn is_called(student: &Student, key: &str) -> bool {
    let mut names = student.aliases.iter().map(String::as_str).chain([student.id.as_ref()]);
    names.any(|name| name.eq_ignore_ascii_case(key.trim()))
}

fn share<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    within(input, 0.0..=1.0)
}

fn time_factor<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f64>, D::Error> {
    within(input, 0.5..=20.0).map(Some)
}

fn memory<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u64>, D::Error> {
    within(input, 64..=2048).map(Some)
}
