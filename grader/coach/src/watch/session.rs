//! What watch mode knows of each step, which step it shows, and which it checks next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::Scope;

use anyhow::Result;
use queens_checks::board::Position;
use queens_checks::course::StepStatus;
use queens_checks::points::Points;
use queens_checks::report::{self, Page, Tone};
use queens_checks::step::Step;
use queens_checks::steps::solver_case;
use queens_checks::verdict::Verdict;

use super::event::Event;
use crate::workspace::Workspace;
use crate::{advice, console, line_hint, progress};

pub struct Session<'scope, 'env> {
    pub workspace: &'scope Workspace,
    /// In the order to work in.
    pub steps: Vec<&'static Step>,
    max: Points,
    /// The last word on each step. It stays on show while the step is checked again.
    reports: BTreeMap<u8, Report>,
    /// The steps whose report is missing, or older than a save.
    stale: BTreeSet<u8>,
    /// The step that was saved last, until it has been checked.
    saved: Option<&'static Step>,
    /// The step to show, in place of the first that does not pass.
    chosen: Option<&'static Step>,
    running: Option<Check>,
    /// The search for a note on the step on show.
    locating: Option<Check>,
    checks_begun: u64,
    scope: &'scope Scope<'scope, 'env>,
    events: Sender<Event>,
}

struct Report {
    /// None if the checks could not run.
    status: Option<StepStatus>,
    page: Page,
    /// The number of the check that it came from.
    check: u64,
    /// What follows the verdict: the line that is wrong, or advice on a step that passes.
    note: Option<Page>,
}

/// A check in progress, which is cancelled when this is dropped.
struct Check {
    step: &'static Step,
    cancel: Arc<AtomicBool>,
}

impl Drop for Check {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl<'scope, 'env> Session<'scope, 'env> {
    pub fn start(
        scope: &'scope Scope<'scope, 'env>,
        workspace: &'scope Workspace,
        events: Sender<Event>,
    ) -> Self {
        let steps = workspace.steps();
        let mut session = Session {
            workspace,
            max: workspace.scheme().max(),
            reports: BTreeMap::new(),
            stale: steps.iter().map(|step| step.number).collect(),
            steps,
            saved: None,
            chosen: None,
            running: None,
            locating: None,
            checks_begun: 0,
            scope,
            events,
        };
        session.check_next();
        session
    }

    pub fn take(&mut self, event: Event) {
        match event {
            Event::Saved(steps) => self.note_save(&steps),
            Event::Checked(number, outcome) if number == self.checks_begun => {
                self.note_check(*outcome)
            }
            Event::Located(number, hint) => {
                let report = self.reports.values_mut().find(|report| report.check == number);
                report.into_iter().for_each(|report| report.note = Some(hint.clone()));
            }
            Event::Checked(..) | Event::Typed(_) => {}
        }
        self.locate();
    }

    /// The step on show.
    pub fn shown(&self) -> &'static Step {
        self.chosen.or(self.current()).unwrap_or(self.steps[self.steps.len() - 1])
    }

    /// The first step that is not known to pass.
    pub fn current(&self) -> Option<&'static Step> {
        self.steps.iter().copied().find(|step| !self.passes(step) && !self.workspace.skips(step))
    }

    /// Shows this step, or else goes back to following the current one.
    pub fn choose(&mut self, step: Option<&'static Step>) {
        (self.chosen, self.saved) = (step, None);
        if self.is_stale(self.shown()) && self.checking().is_none_or(|step| !self.is_shown(step)) {
            self.check_next();
        }
        self.locate();
    }

    pub fn note(&self) -> Option<&Page> {
        self.reports.get(&self.shown().number)?.note.as_ref().filter(|_| self.is_up_to_date())
    }

    pub fn status(&self, step: &Step) -> Option<&StepStatus> {
        self.reports.get(&step.number)?.status.as_ref()
    }

    pub fn passes(&self, step: &Step) -> bool {
        self.status(step).is_some_and(|status| self.workspace.passes(status))
    }

    pub fn is_shown(&self, step: &Step) -> bool {
        self.shown().number == step.number
    }

    pub fn is_stale(&self, step: &Step) -> bool {
        self.stale.contains(&step.number)
    }

    /// Whether what is on show is the answer to the last save.
    pub fn is_up_to_date(&self) -> bool {
        self.saved.is_none() && !self.is_stale(self.shown())
    }

    pub fn checking(&self) -> Option<&'static Step> {
        self.running.as_ref().map(|check| check.step)
    }

    pub fn score(&self) -> String {
        let statuses = self.steps.iter().filter_map(|step| self.status(step));
        format!("{} of {} points", progress::score(statuses, self.workspace.scheme()), self.max)
    }

    /// All that there is to say of the step on show.
    pub fn page(&self) -> Page {
        let step = self.shown();
        let mut page = Page::default();
        let is_done = |step| self.passes(step) && !self.is_stale(step);
        if queens_checks::steps::required(self.workspace.scheme()).all(is_done) {
            page.say(Tone::Good, progress::ALL_DONE);
            page.gap();
        }
        match self.reports.get(&step.number) {
            Some(report) => page.append(report.page.clone()),
            None => page.say(Tone::Prose, &format!("{} is being checked.", step.heading())),
        }
        page
    }

    /// The solver and the board of the failure on show, if it is one that can be replayed.
    pub fn failing_search(&self) -> Option<(&'static Step, &Position)> {
        let status = self.status(self.shown())?;
        let (step, judgement) = match &status.waits_on {
            Some((earlier, judgement)) => (*earlier, judgement),
            None => (status.step, &status.judgement),
        };
        let Verdict::Failed(failure) = &judgement.verdict else { return None };
        let given = failure.exhibit.position()?;
        solver_case(step, given).map(|_| (step, given))
    }

    /// A row for every step.
    pub fn list(&self) -> Page {
        let mut page = Page::default();
        for step in &self.steps {
            let status = self.status(step).filter(|_| !self.is_stale(step));
            page.append(progress::row(step, status, self.workspace.scheme()));
        }
        page
    }

    fn note_save(&mut self, saved: &[&'static Step]) {
        let affected = self.steps.iter().filter(|step| step.chain().any(|it| saved.contains(&it)));
        self.stale.extend(affected.map(|step| step.number));
        self.locating = None;
        self.saved = saved.iter().find(|step| self.is_shown(step)).or(saved.first()).copied();
        self.check_next();
    }

    fn note_check(&mut self, outcome: Result<StepStatus>) {
        let Some(step) = self.running.take().map(|check| check.step) else { return };
        let (was_shown, passed) = (self.is_shown(step), self.passes(step));
        let was_saved = self.saved.take_if(|saved| saved.number == step.number).is_some();
        let (page, status) = match outcome {
            Ok(status) => (failure_first(self.workspace, &status), Some(status)),
            Err(error) => {
                (console::trouble("Something went wrong. Save to try again.", &error), None)
            }
        };
        let report = Report { status, page, check: self.checks_begun, note: None };
        let was_known = self.reports.insert(step.number, report).is_some();
        self.stale.remove(&step.number);

        // A step that has just come right stays on show for its debrief. One that was only tidied
        // does not take the student away from the step that they are on.
        let has_come_right = was_known && !passed && self.passes(step);
        if has_come_right && (was_shown || was_saved) || was_saved && !self.passes(step) {
            self.chosen = Some(step);
        }
        self.check_next();
    }

    fn locate(&mut self) {
        let step = self.shown();
        let is_begun = self.locating.as_ref().is_some_and(|search| search.step == step);
        let due = self.reports.get(&step.number).filter(|_| self.is_up_to_date() && !is_begun);
        let Some(Report { status: Some(status), check, note: None, .. }) = due else { return };
        let (workspace, events, status, number) =
            (self.workspace, self.events.clone(), status.clone(), *check);
        let cancel =
            Arc::clone(&self.locating.insert(Check { step, cancel: Arc::default() }).cancel);
        self.scope.spawn(move || {
            let mut note = line_hint::find(workspace, &status, &cancel).unwrap_or_default();
            if workspace.passes(&status) {
                note = advice::on_work(workspace, &status, &cancel);
                note.gap();
                note.append(advice::from_clippy(workspace, step, &cancel));
            }
            (note != Page::default()).then(|| events.send(Event::Located(number, note)).is_ok())
        });
    }

    /// Cancels the running check, and begins the one that the student is waiting for most.
    fn check_next(&mut self) {
        let urgent = self.saved.into_iter().chain([self.shown()]);
        let next = urgent.chain(self.steps.iter().copied()).find(|step| self.is_stale(step));
        self.running = next.map(|step| Check { step, cancel: Arc::default() });
        self.checks_begun += 1;
        if let Some(Check { step, cancel }) = &self.running {
            let (workspace, events, number) =
                (self.workspace, self.events.clone(), self.checks_begun);
            let (step, cancel) = (*step, Arc::clone(cancel));
            self.scope.spawn(move || {
                let outcome = workspace.check_until(&[step], &cancel).map(|mut all| all.remove(0));
                let _ = events.send(Event::Checked(number, Box::new(outcome)));
            });
        }
    }
}

/// A screen shows the top of a page, so the failure goes above the list of checks.
fn failure_first(workspace: &Workspace, status: &StepStatus) -> Page {
    let StepStatus { step, judgement, waits_on, .. } = status;
    let is_own_failure = waits_on.is_none() && matches!(judgement.verdict, Verdict::Failed(_));
    if !is_own_failure || workspace.passes(status) {
        return progress::feedback(workspace, status);
    }
    let mut page =
        console::paragraph(Tone::Bad, &report::headline(*step, judgement, workspace.scheme()));
    for part in [
        report::verdict(*step, &judgement.verdict),
        report::warnings(judgement),
        report::checklist(*step, judgement, workspace.scheme()),
        report::next_moves(step, &judgement.verdict, workspace.scheme()),
    ] {
        page.gap();
        page.append(part);
    }
    page
}
