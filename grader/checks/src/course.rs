//! A student's own copy of the course, checked as it stands.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use queens_runner::{Budget, Rustc};

use crate::build::{Build, Work};
use crate::scheme::{self, Scheme};
use crate::step::{Sources, Step, StepSources};
use crate::steps::{self, STEPS};
use crate::verdict::{Judgement, Verdict};
use crate::versions::Versions;

/// The seed of the checks that a student runs. The grader has another.
pub const PRACTICE_SEED: u64 = 8;
const DEEPEST_FOLDER: usize = 12;

pub struct Course {
    /// The folder that holds one folder for each step.
    pub exercises: PathBuf,
    pub scheme: Scheme,
}

/// Where a step stands.
#[derive(Clone)]
pub struct StepStatus {
    pub step: &'static Step,
    pub judgement: Judgement,
    /// The first step that this one uses and that does not pass, if this one does not pass either.
    pub waits_on: Option<(&'static Step, Judgement)>,
    /// What its calls took, less their sleep. Nothing is judged by this.
    pub cpu: Duration,
    /// Whether it is not begun, though a version of it was kept.
    pub can_be_restored: bool,
}

impl Course {
    pub fn open(exercises: &Path) -> io::Result<Course> {
        let file = exercises.with_file_name(scheme::FILE);
        let text = if file.exists() { fs::read_to_string(file)? } else { String::new() };
        Ok(Course {
            exercises: exercises.into(),
            scheme: Scheme::new(STEPS).parse(&text).map_err(io::Error::other)?,
        })
    }

    /// The step's Rust files, which are none if its folder is gone.
    pub fn sources(&self, step: &Step) -> io::Result<Sources> {
        let mut sources = Sources::new();
        let folder = self.exercises.join(step.name).join("src");
        if folder.is_dir() {
            read_sources(&folder, "", &mut sources)?;
        }
        Ok(sources)
    }

    /// The sources of these steps, and of all that they are built on.
    pub fn sources_for(&self, steps: &[&'static Step]) -> io::Result<StepSources> {
        let parts: BTreeMap<u8, &Step> =
            steps.iter().flat_map(|step| step.chain()).map(|part| (part.number, part)).collect();
        let read = parts.into_iter().map(|(number, part)| Ok((number, self.sources(part)?)));
        Ok(steps::with_dropped_empty(read.collect::<io::Result<_>>()?, &self.scheme))
    }

    pub fn versions(&self, step: &Step) -> Versions {
        Versions::of(self.exercises.parent().unwrap_or(&self.exercises), step)
    }

    /// Judges the steps as they are saved, and keeps a version of each.
    pub fn check(&self, rustc: &Rustc, steps: &[&'static Step]) -> io::Result<Vec<StepStatus>> {
        let sources = self.sources_for(steps)?;
        let mut statuses = self.judge(rustc, steps, &sources)?;
        for StepStatus { step, judgement, can_be_restored, .. } in &mut statuses {
            if judgement.is_begun() {
                // A folder that cannot be written must not hide the verdict.
                let _ = self.versions(step).keep(&sources[&step.number], Some(judgement));
            } else {
                *can_be_restored = !self.versions(step).is_empty();
            }
        }
        Ok(statuses)
    }

    /// Judges the steps in these sources, all from one build.
    pub fn judge(
        &self,
        rustc: &Rustc,
        steps: &[&'static Step],
        sources: &StepSources,
    ) -> io::Result<Vec<StepStatus>> {
        let uses = |step: &Step| step.uses(&|earlier| &sources[&earlier.number]);
        let mut wanted: Vec<_> =
            steps.iter().flat_map(|&step| uses(step).into_iter().chain([step])).collect();
        wanted.retain(|&step| {
            self.scheme.has(step) && step.unstarted(&sources[&step.number]).is_none()
        });
        wanted.sort_by_key(|step| step.number);
        wanted.dedup();
        let budget = Budget::new(rustc.context.limits);
        let build = Build::new(rustc, &budget, Work::at_home(sources), &wanted);
        let mut judged: BTreeMap<u8, Judgement> = BTreeMap::new();
        let mut judge = |step: &'static Step| -> io::Result<Judgement> {
            if let Some(judgement) = judged.get(&step.number) {
                return Ok(judgement.clone());
            }
            let exam = step.exam(PRACTICE_SEED);
            budget.begin_share();
            let mut judgement = match step.unstarted(&sources[&step.number]) {
                Some(verdict) => exam.unasked(verdict),
                None => build.judge(step, &[], &exam)?,
            };
            self.scheme.weigh(step, &mut judgement);
            Ok(judged.entry(step.number).or_insert(judgement).clone())
        };

        let mut statuses = Vec::new();
        for &step in steps {
            // Built first, so that the compiler's time is not taken for the step's.
            wanted.contains(&step).then(|| build.runner(step, &[])).transpose()?;
            let (before, judgement) = (budget.work(), judge(step)?);
            let cpu = budget.work() - before;
            let mut status =
                StepStatus { step, judgement, waits_on: None, cpu, can_be_restored: false };
            let suspects = match status.judgement.verdict {
                _ if self.scheme.passes(&status.judgement) => Vec::new(),
                Verdict::Blocked { by } => steps::numbered(by).into_iter().collect(),
                _ => {
                    let used = uses(step).into_iter().filter(|&used| self.scheme.has(used));
                    used.filter(|&used| {
                        !self.scheme.worth(used).bonus || self.scheme.worth(step).bonus
                    })
                    .collect()
                }
            };
            for earlier in suspects {
                let judgement = judge(earlier)?;
                if !self.scheme.passes(&judgement) {
                    status.waits_on = Some((earlier, judgement));
                    break;
                }
            }
            statuses.push(status);
        }
        Ok(statuses)
    }
}

/// A file as the checks read it.
pub fn as_source(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

fn read_sources(folder: &Path, prefix: &str, sources: &mut Sources) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() && prefix.matches('/').count() < DEEPEST_FOLDER {
            read_sources(&path, &format!("{prefix}{name}/"), sources)?;
        } else if name.ends_with(".rs") && path.is_file() {
            sources.insert(format!("{prefix}{name}"), as_source(&fs::read(&path)?));
        }
    }
    Ok(())
}
