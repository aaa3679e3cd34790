//! Asks cases, and holds each reply to its case.

use std::io;

use super::{Case, Wrong};
use crate::run::{Answer, Crash, Interview, Panic, Printed, Question, Reply};

/// A survey gives up after this many crashes: each costs a new process.
const MOST_CRASHES: usize = 12;

/// A reply, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub reply: Reply,
    pub wrong: Option<Wrong>,
    pub(super) printed: Printed,
}

impl Outcome {
    fn of(case: &impl Case, mut reply: Reply) -> Outcome {
        let mut wrong = None;
        if let Reply::Answer(answer) = &reply {
            match case.assess(answer) {
                Some(assessment) => wrong = assessment.err(),
                None => reply = Reply::Crash(Crash::Garbled),
            }
        }
        Outcome { reply, wrong, printed: Printed::default() }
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

    pub(super) fn todo(&self) -> Option<&Panic> {
        if let Reply::Panic(panic) = &self.reply {
            Some(panic).filter(|p| p.is_todo())
        } else {
            None
        }
    }
}

pub struct Examiner<'a> {
    pub(super) interview: Interview<'a>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(interview: Interview<'a>) -> Examiner<'a> {
        Examiner { interview }
    }

    /// Whether any question so far has used up a limit.
    pub fn has_hung(&self) -> bool {
        self.interview.has_hung()
    }

    /// The outcome of each case, or nothing if the code hangs or crashes too often to tell.
    pub fn survey<C: Case>(&mut self, cases: &[C]) -> io::Result<Option<Vec<Outcome>>> {
        let mut outcomes = Vec::new();
        for _ in 0..MOST_CRASHES {
            let rest: Vec<&C> = cases[outcomes.len()..].iter().collect();
            let mut round = self.interview.begin(&questions(&rest))?;
            for case in rest {
                let outcome = Outcome::of(case, round.next_reply(case.limit())?);
                if outcome.is_slow() {
                    return Ok(None);
                }
                let crashed = matches!(outcome.reply, Reply::Crash(_));
                outcomes.push(outcome);
                if crashed {
                    break;
                }
            }
            if outcomes.len() == cases.len() {
                return Ok(Some(outcomes));
            }
        }
        Ok(None)
    }

    /// The outcome of one case in a process of its own.
    pub fn alone(&mut self, case: &impl Case) -> io::Result<Outcome> {
        Ok(self.until(&[case], |_| true)?.expect("the one case is picked").1)
    }

    pub(super) fn first_failure<C: Case>(
        &mut self,
        cases: &[&C],
    ) -> io::Result<Option<(usize, Outcome)>> {
        self.until(cases, |outcome| !outcome.is_right())
    }

    /// Runs the cases in one process, up to the first that is picked or that crashes.
    pub(super) fn until<C: Case>(
        &mut self,
        cases: &[&C],
        pick: impl Fn(&Outcome) -> bool,
    ) -> io::Result<Option<(usize, Outcome)>> {
        let mut round = self.interview.begin(&questions(cases))?;
        for (position, &case) in cases.iter().enumerate() {
            let outcome = Outcome::of(case, round.next_reply(case.limit())?);
            if pick(&outcome) || matches!(outcome.reply, Reply::Crash(_)) {
                return Ok(Some((position, Outcome { printed: round.printed(), ..outcome })));
            }
        }
        Ok(None)
    }
}

fn questions<C: Case>(cases: &[&C]) -> Vec<Question> {
    cases.iter().map(|case| case.question()).collect()
}
