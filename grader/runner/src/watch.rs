//! Holds a child to its limits, by looking at it now and then.
//!
//! Time is counted in looks and in CPU time, so a suspended runner or a busy machine uses none.

use std::io;
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::crash::Crash;
use crate::usage::{Meter, Stall, Usage};

pub(crate) const POLL: Duration = Duration::from_millis(20);
const SOON: Duration = Duration::from_millis(4);
/// The most CPU time of any one child. A sandbox's own limit must be higher, or a child that
/// reached it would seem to have been killed from outside.
pub const MOST_CPU: Duration = Duration::from_secs(590);
const LONGEST_HOLD_UP: Duration = Duration::from_secs(600);

/// What a child may use for one piece of work.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub cpu: Duration,
    /// How long it may sleep at a stretch.
    pub sleep: Duration,
    pub memory_bytes: u64,
}

pub(crate) struct Watch {
    meter: Meter,
    allowance: Allowance,
    last: Usage,
    next_look: Instant,
    /// One more, where this piece of work has just begun or is about to pass its limit.
    early_look: Option<Instant>,
    /// For this piece of work, from the first look at it.
    cpu: Option<Duration>,
    asleep: Duration,
    held_up: Duration,
}

impl Watch {
    pub fn new(pid: u32, allowance: Allowance, first_look: Duration) -> Watch {
        let (meter, next_look) = (Meter::new(pid), Instant::now() + first_look);
        let (last, early_look, cpu, asleep, held_up) = Default::default();
        Watch { meter, allowance, last, next_look, early_look, cpu, asleep, held_up }
    }

    /// Begins a new piece of work.
    pub fn allow(&mut self, allowance: Allowance) {
        (self.allowance, self.cpu, self.asleep) = (allowance, None, Duration::ZERO);
        self.early_look = Some(Instant::now() + SOON);
    }

    pub fn until_look(&self) -> Duration {
        let due = self.early_look.map_or(self.next_look, |early| early.min(self.next_look));
        due.saturating_duration_since(Instant::now())
    }

    /// Whether the child held much of its memory at the last look.
    pub fn is_greedy(&self) -> bool {
        self.last.resident_bytes > self.allowance.memory_bytes / 8
    }

    /// Charges the budget, and gives the limit that the child has passed, if any.
    pub fn look(&mut self, budget: &Budget) -> io::Result<Option<Crash>> {
        // An early look stands for no time.
        let mut span = Duration::ZERO;
        if self.next_look <= Instant::now() {
            (span, self.next_look) = (POLL, Instant::now() + POLL);
        }
        let now = self.meter.usage().unwrap_or(self.last);
        // While we are suspended the child runs on, through any number of calls. So one look never
        // counts for a whole limit: its answers are read before the next.
        let used = now.cpu.saturating_sub(self.last.cpu).min(POLL.max(self.allowance.cpu / 4));
        let stall = (now.cpu <= self.last.cpu).then(|| self.meter.stall());
        self.last = now;
        let cpu = *self.cpu.insert(self.cpu.map_or(Duration::ZERO, |cpu| cpu + used));
        self.early_look = Some(Instant::now() + self.allowance.cpu.saturating_sub(cpu) + SOON);
        let time_in = |state| if stall == Some(state) { span } else { Duration::ZERO };
        self.asleep = stall.map_or(Duration::ZERO, |_| self.asleep + time_in(Stall::Asleep));
        self.held_up = stall.map_or(Duration::ZERO, |_| self.held_up + time_in(Stall::HeldUp));
        budget.charge(used + time_in(Stall::OnDisk), time_in(Stall::Asleep));

        if self.held_up > LONGEST_HOLD_UP {
            return Err(io::Error::other("the machine gave a process no time for ten minutes"));
        }
        Ok(if now.resident_bytes > self.allowance.memory_bytes {
            Some(Crash::OutOfMemory)
        } else if cpu > self.allowance.cpu {
            Some(Crash::OutOfTime(self.allowance.cpu))
        } else if self.asleep > self.allowance.sleep {
            Some(Crash::Waiting)
        } else {
            (budget.is_spent() || now.cpu > MOST_CPU).then_some(Crash::OverBudget)
        })
    }
}
