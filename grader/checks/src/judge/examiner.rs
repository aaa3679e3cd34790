//! Asks cases, and holds each reply to its case.

use std::cell::Cell;
use std::io;
use std::time::Duration;

use queens_runner::{
    Answer, ChildSession, Crash, Forbidden, Location, Panic, Printed, Question, Reply,
};

use super::case::{Case, QUICK, Wrong};

/// A survey gives up after this many crashes: each costs a new process.
const MOST_CRASHES: usize = 12;
/// A case's limit is this many times what the slowest right style needs.
const ROOM: u32 = 5;
/// The most that a right search slows down from one size to the next.
const GROWTH: u32 = 20;
/// A limit above this is a long wait. Only code that cannot finish gets less.
const LONG: Duration = Duration::from_secs(1);
/// What code may use before it is optimized: about what that second build costs.
const UNOPTIMIZED: Duration = Duration::from_millis(400);
/// Still [`ROOM`] times what any right style needs for a quick call.
const BRIEF: Duration = Duration::from_millis(50);

/// The code being judged.
pub trait Subject {
    /// Starts it afresh on these questions.
    fn start(&self, questions: &[Question]) -> io::Result<ChildSession<'_>>;

    /// Whether the limits hold for it as it is. A first build has no optimizations, to be quick.
    fn is_optimized(&self) -> bool;

    /// Builds it again with optimizations, for every later start.
    fn optimize(&self) -> io::Result<()>;

    /// Whether any of the student's steps has been optimized. Part of that build is then done.
    fn was_slow_before(&self) -> bool;

    /// Whether any of the student's steps has used up a limit in an earlier judgement.
    fn has_hung(&self) -> &Cell<bool>;

    /// The student's line behind a panic: in this step if it can be found, and never in the
    /// reference.
    fn locate(&self, panic: Panic, question: Question) -> io::Result<Option<Location>>;
}

/// A reply, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub reply: Reply,
    pub wrong: Option<Wrong>,
    pub(super) printed: Printed,
    pub(super) refused: Option<Forbidden>,
}

impl Outcome {
    fn of(case: &dyn Case, mut reply: Reply) -> Outcome {
        let mut wrong = None;
        if let Reply::Answer(answer) = &reply {
            match case.assess(answer) {
                Some(assessment) => wrong = assessment.err(),
                None => reply = Reply::Crash(Crash::Garbled),
            }
        }
        Outcome { reply, wrong, printed: Printed::default(), refused: None }
    }

    /// The kind of failure, or nothing for a right answer.
    pub fn symptom(&self) -> Option<&'static str> {
        match &self.reply {
            Reply::Answer(_) => self.wrong.as_ref().map(|wrong| wrong.symptom),
            Reply::Panic(_) => Some("panic"),
            Reply::Crash(_) => Some("crash"),
        }
    }

    pub fn is_right(&self) -> bool {
        self.symptom().is_none()
    }

    pub fn answer(&self) -> Option<&Answer> {
        if let Reply::Answer(answer) = &self.reply { Some(answer) } else { None }
    }

    pub fn is_slow(&self) -> bool {
        matches!(self.reply, Reply::Crash(crash) if crash.is_slow())
    }

    /// Whether the call gave no answer for being refused something, or had no time left to run in.
    pub(super) fn breaks_a_rule(&self) -> bool {
        self.refused.is_some() && self.answer().is_none()
            || self.reply == Reply::Crash(Crash::OverBudget)
    }

    pub(super) fn todo(&self) -> Option<&Panic> {
        if let Reply::Panic(panic) = &self.reply {
            Some(panic).filter(|p| p.is_todo())
        } else {
            None
        }
    }
}

pub struct Examiner<'a> {
    pub(super) subject: &'a dyn Subject,
    has_hung: bool,
    /// Whether it has hung on a quick call, which is no matter of a slow style.
    is_stuck: bool,
    /// What is left of [`UNOPTIMIZED`].
    patience: Duration,
    /// The questions that used up a limit in a fresh process, or a longer one in any. None is asked again.
    hangs: Vec<(Question, Outcome)>,
    /// The time that each question took when it was put on trial. None for one that hung.
    trials: Vec<(Question, Option<Duration>)>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(subject: &'a dyn Subject) -> Examiner<'a> {
        Examiner {
            subject,
            has_hung: false,
            is_stuck: false,
            patience: if subject.was_slow_before() { Duration::ZERO } else { UNOPTIMIZED },
            hangs: Vec::new(),
            trials: Vec::new(),
        }
    }

    /// Whether any question so far has used up a limit.
    pub fn has_hung(&self) -> bool {
        self.has_hung
    }

    /// The outcome of each case, or nothing if the code hangs or crashes too often to tell.
    pub fn survey(&mut self, cases: &[impl Case]) -> io::Result<Option<Vec<Outcome>>> {
        self.survey_any(&Vec::from_iter(cases.iter().map(|case| case as &dyn Case)))
    }

    fn survey_any(&mut self, cases: &[&dyn Case]) -> io::Result<Option<Vec<Outcome>>> {
        let mut outcomes = Vec::new();
        for _ in 0..MOST_CRASHES {
            let crash = self.until(&cases[outcomes.len()..], &mut |outcome| {
                outcomes.push(outcome.clone());
                false
            })?;
            if crash.is_some_and(|(_, outcome)| outcome.is_slow()) {
                return Ok(None);
            } else if outcomes.len() == cases.len() {
                return Ok(Some(outcomes));
            }
        }
        Ok(None)
    }

    /// The outcome of one case in a process of its own.
    pub fn alone(&mut self, case: &dyn Case) -> io::Result<Outcome> {
        Ok(self.until(&[case], &mut |_| true)?.expect("the one case is picked").1)
    }

    pub(super) fn first_failure(
        &mut self,
        cases: &[&dyn Case],
    ) -> io::Result<Option<(usize, Outcome)>> {
        self.until(cases, &mut |outcome| !outcome.is_right())
    }

    /// Runs the cases in one process, up to the first that is picked or that crashes.
    pub(super) fn until(
        &mut self,
        cases: &[&dyn Case],
        pick: &mut dyn FnMut(&Outcome) -> bool,
    ) -> io::Result<Option<(usize, Outcome)>> {
        let questions: Vec<Question> = cases.iter().map(|case| case.question()).collect();
        let known =
            (0..).zip(&questions).find_map(|(at, it)| Some((at, self.hang_on(it)?.clone())));
        let asked = known.as_ref().map_or(cases.len(), |(position, _)| *position);
        if asked == 0 {
            return Ok(known);
        }
        let start = |this: &mut Self| {
            // Any trial comes first, since two children at once could need twice the memory.
            cases[..asked].iter().try_for_each(|&case| this.limit(case).map(drop))?;
            this.start(&questions[..asked])
        };
        let mut session = start(self)?;
        for (position, &case) in cases[..asked].iter().enumerate() {
            let (limit, before) = (self.limit(case)?, session.spent);
            let mut reply = session.next_reply(limit)?;
            self.patience = self.patience.saturating_sub(session.spent - before);
            if !self.subject.is_optimized()
                && matches!(reply, Reply::Crash(crash) if crash.is_busy())
            {
                self.subject.optimize()?;
                session = start(self)?;
                // The earlier calls too, since this one may depend on what they left behind.
                for &case in &cases[..=position] {
                    reply = session.next_reply(self.limit(case)?)?;
                }
            }
            let outcome = Outcome::of(case, reply);
            if pick(&outcome) || matches!(outcome.reply, Reply::Crash(_)) {
                let refused = session.refused;
                let outcome = Outcome { printed: session.printed()?, refused, ..outcome };
                self.has_hung |= outcome.is_slow();
                self.is_stuck |= outcome.is_slow() && case.limit() == QUICK;
                if outcome.is_slow() && (position == 0 || case.limit() > QUICK) {
                    self.hangs.push((case.question(), outcome.clone()));
                }
                return Ok(Some((position, outcome)));
            }
        }
        Ok(known)
    }

    fn hang_on(&self, question: &Question) -> Option<&Outcome> {
        self.hangs.iter().find(|(hung, _)| hung == question).map(|(_, outcome)| outcome)
    }

    fn start(&self, questions: &[Question]) -> io::Result<ChildSession<'a>> {
        let mut session = self.subject.start(questions)?;
        if self.has_hung {
            session.allow_only_naps();
        }
        Ok(session)
    }

    /// A hang on one board says nothing of another, so each call keeps the room that right code
    /// needs. The one exception spares the longest waits, for code that has hung: its pace on the
    /// next simpler cases shows how long this one can take, or that it will not finish.
    fn limit(&mut self, case: &dyn Case) -> io::Result<Duration> {
        let limit = case.limit();
        let least = if self.is_stuck { BRIEF } else { QUICK };
        if !self.subject.is_optimized() {
            return Ok(self.patience.min(limit / 4).max(BRIEF));
        } else if limit == QUICK {
            return Ok(least);
        } else if !(self.has_hung || self.subject.has_hung().get()) || limit <= LONG {
            return Ok(limit);
        }
        let simpler = case.simpler();
        let Some([second, first]) = simpler.last_chunk() else { return Ok(limit) };
        Ok(match self.time_of(&**first, limit)? {
            Some(time) => (time * GROWTH * ROOM).clamp(LONG.max(limit / ROOM), limit),
            None if self.time_of(&**second, limit)?.is_none() => least,
            None => limit,
        })
    }

    /// `above` is the limit of the case that this one is a trial for.
    fn time_of(&mut self, case: &dyn Case, above: Duration) -> io::Result<Option<Duration>> {
        let question = case.question();
        if let Some(&(_, time)) = self.trials.iter().find(|(tried, _)| *tried == question) {
            return Ok(time);
        } else if self.hang_on(&question).is_some() {
            return Ok(None);
        }
        // Only a smaller limit has trials of its own, so that there are few in all.
        let limit = if case.limit() < above { self.limit(case)? } else { case.limit() };
        let mut session = self.start(&[case.question()])?;
        let time = match session.next_reply(limit)? {
            Reply::Crash(crash) if crash.is_slow() => None,
            Reply::Answer(_) => Some(session.spent),
            // It stopped early, which shows no pace.
            _ => Some(case.limit()),
        };
        self.trials.push((question, time));
        Ok(time)
    }
}
