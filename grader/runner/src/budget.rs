//! The limits that a user may change, and the time that a whole job may take.

use std::cell::Cell;
use std::time::Duration;

const WHOLE: Duration = Duration::from_secs(600);
const SHARE: Duration = Duration::from_secs(300);
/// No job needs to sleep, so a second of it costs this many.
const SLEEP_PRICE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Multiplies every limit on a program's time.
    pub time_factor: f64,
    pub memory_mb: u64,
    pub compiler_memory_mb: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time_factor: 1.0, memory_mb: 512, compiler_memory_mb: 1536 }
    }
}

/// The time that all the children of one job may use together. It counts CPU time and sleep, and
/// not the clock, so a busy or suspended machine uses none of it.
pub struct Budget {
    time_factor: f64,
    spent: Cell<Duration>,
    /// How much may be spent by the end of this part of the job.
    ceiling: Cell<Duration>,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        let Limits { time_factor, .. } = limits;
        Budget { time_factor, spent: Cell::default(), ceiling: WHOLE.mul_f64(time_factor).into() }
    }

    /// Begins the next part of the job, which cannot use up what the later ones need.
    pub fn begin_share(&self) {
        let left = WHOLE.mul_f64(self.time_factor).saturating_sub(self.spent());
        self.ceiling.set(self.spent() + SHARE.mul_f64(self.time_factor).min(left * 3 / 4));
    }

    pub fn is_spent(&self) -> bool {
        self.spent() >= self.ceiling.get()
    }

    pub fn spent(&self) -> Duration {
        self.spent.get()
    }

    pub(crate) fn charge(&self, cpu: Duration, sleep: Duration) {
        self.spent.update(|spent| spent + cpu + sleep * SLEEP_PRICE);
    }
}
