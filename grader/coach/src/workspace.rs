//! The student's copy of the course: where it is, and how its steps are checked.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::{env, io};

use anyhow::{Context, Result};
use queens_checks::build::{Build, Work};
use queens_checks::course::{Course, StepStatus};
use queens_checks::scheme::Scheme;
use queens_checks::step::{Purpose, Step};
use queens_checks::steps::{self, STEPS};
use queens_runner::{Budget, BuildContext, Rustc, Toolchain};

use crate::console::Notice;

/// Shared with `cargo test`, and apart from everything that cargo locks.
const BUILD_FOLDER: &str = "target/tmp/queens";

pub struct Workspace {
    /// The course's top folder.
    pub root: PathBuf,
    pub course: Course,
    toolchain: OnceLock<Toolchain>,
}

impl Workspace {
    /// The course that the working folder is in.
    pub fn find() -> Result<Workspace> {
        let here = env::current_dir().context("the working folder cannot be read")?;
        let is_root = |folder: &&Path| {
            folder.join("exercises").is_dir() && folder.join("Cargo.toml").is_file()
        };
        let root = here.ancestors().find(is_root).with_context(|| {
            format!(
                "{} is not inside the course. Go to the folder that holds `exercises` and \
                 Cargo.toml, and try again",
                here.display()
            )
        })?;
        let course = Course::open(&root.join("exercises"))?;
        Ok(Workspace { root: root.into(), course, toolchain: OnceLock::new() })
    }

    pub fn scheme(&self) -> &Scheme {
        &self.course.scheme
    }

    pub fn passes(&self, status: &StepStatus) -> bool {
        self.scheme().passes(&status.judgement)
    }

    /// Every step in the order to work in: the required ones, then the bonuses. The warm-up stands
    /// before the step that it is for.
    pub fn steps(&self) -> Vec<&'static Step> {
        let solver = steps::with_purpose(Purpose::OneSolution);
        let mut steps = Vec::from_iter(steps::kept(self.scheme()));
        steps.sort_by_key(|&step| {
            let place = if step.purpose == Purpose::WarmUp { solver } else { step };
            (self.scheme().worth(place).bonus, place.number, step.number)
        });
        steps
    }

    /// The step of this course that a name or a number means.
    pub fn step_called(&self, name: &str) -> Option<&'static Step> {
        steps::find(name).filter(|&step| self.scheme().has(step))
    }

    /// Whether this is the warm-up, and the student has either not taken it up or gone on from it.
    pub fn skips(&self, step: &'static Step) -> bool {
        let is_begun =
            |step: &Step| self.course.sources(step).is_ok_and(|it| step.unstarted(&it).is_none());
        step.purpose == Purpose::WarmUp
            && self.scheme().worth(step).bonus
            && (!is_begun(step) || is_begun(steps::with_purpose(Purpose::OneSolution)))
    }

    /// The path from the course's top folder, to show.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }

    /// A compiler whose work ends early once `cancel` is set.
    pub fn rustc(&self, cancel: &Arc<AtomicBool>) -> io::Result<Rustc> {
        let toolchain = match self.toolchain.get() {
            Some(toolchain) => toolchain,
            None => {
                let found = Toolchain::of_this_build()?;
                self.toolchain.get_or_init(|| found)
            }
        };
        let context = BuildContext::unconfined(&self.root.join(BUILD_FOLDER));
        Ok(Rustc::new(BuildContext { cancel: Arc::clone(cancel), ..context }, toolchain.clone()))
    }

    /// Does `work` on a build of the step as it is saved, given the budget that the build spends.
    pub fn with_build<T>(
        &self,
        step: &'static Step,
        cancel: &Arc<AtomicBool>,
        work: impl FnOnce(&Build, &Budget) -> T,
    ) -> Result<T> {
        let (sources, rustc) = (self.course.sources_for(&[step])?, self.rustc(cancel)?);
        let budget = Budget::new(rustc.context.limits);
        Ok(work(&Build::new(&rustc, &budget, Work::at_home(&sources), &[]), &budget))
    }

    pub fn check_until(
        &self,
        steps: &[&'static Step],
        cancel: &Arc<AtomicBool>,
    ) -> Result<Vec<StepStatus>> {
        let statuses = self.rustc(cancel).and_then(|rustc| self.course.check(&rustc, steps));
        statuses.context("the checks could not run, which is no fault of your code")
    }

    /// Checks the steps while the student waits.
    pub fn check(&self, steps: &[&'static Step]) -> Result<Vec<StepStatus>> {
        let _notice = Notice::show("Checking...");
        self.check_until(steps, &Arc::default())
    }

    /// Where the named step stands, or else the first step that does not pass.
    pub fn status(&self, named: Option<&'static Step>) -> Result<StepStatus> {
        let ahead = || self.steps().into_iter().filter(|step| !self.skips(step)).collect();
        for step in named.map_or_else(ahead, |step| vec![step]) {
            let status = self.check(&[step])?.remove(0);
            if named.is_some() || !self.passes(&status) {
                return Ok(status);
            }
        }
        anyhow::bail!("every step passes, so add the number of the one that you mean")
    }

    /// The named step, which takes no check, or else the first step that does not pass.
    pub fn step(&self, named: Option<&'static Step>) -> Result<&'static Step> {
        named.map_or_else(|| Ok(self.status(None)?.step), Ok)
    }
}

pub fn parse_step(text: &str) -> Result<&'static Step, String> {
    let all = Workspace::find().map_or(STEPS.to_vec(), |it| steps::kept(it.scheme()).collect());
    // Completing a name with the Tab key gives `exercises/step2-is-safe/`.
    text.rsplit(['/', '\\']).find_map(steps::find).filter(|step| all.contains(step)).ok_or_else(
        || {
            let names = all.iter().map(|step| format!("\n  {}  {}", step.number, step.name));
            format!("there is no such step. The steps are:{}", names.collect::<String>())
        },
    )
}
