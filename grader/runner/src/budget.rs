//! The limits that a user may change, and the time that a whole job may take.

use std::cell::Cell;
use std::time::Duration;

const WHOLE: Duration = Duration::from_secs(600);
const SHARE: Duration = Duration::from_secs(300);
/// No program needs to sleep, so a second of it costs this many: a share is 12 s of sleep.
const SLEEP_PRICE: u32 = 25;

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
    sleep_price: u32,
    work: Cell<Duration>,
    sleep: Cell<Duration>,
    /// How much may be spent by the end of this part of the job.
    ceiling: Cell<Duration>,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        let Limits { time_factor, .. } = limits;
        let ((work, sleep), ceiling) = (Default::default(), WHOLE.mul_f64(time_factor).into());
        Budget { time_factor, sleep_price: SLEEP_PRICE, work, sleep, ceiling }
    }

    /// A compiler sleeps while its linker works, so its sleep costs what work does.
    pub(crate) fn for_compiler() -> Budget {
        Budget { sleep_price: 1, ..Budget::new(Limits::default()) }
    }

    /// Begins the next part of the job, which cannot use up what the later ones need.
    pub fn begin_share(&self) {
        let left = WHOLE.mul_f64(self.time_factor).saturating_sub(self.spent());
        self.ceiling.set(self.spent() + SHARE.mul_f64(self.time_factor).min(left * 3 / 4));
    }

    pub fn is_spent(&self) -> bool {
        self.spent() >= self.ceiling.get()
    }

    /// The time so far, less the programs' sleep.
    pub fn work(&self) -> Duration {
        self.work.get()
    }

    pub(crate) fn spent(&self) -> Duration {
        self.work.get() + self.sleep.get() * self.sleep_price
    }

    pub(crate) fn charge(&self, work: Duration, sleep: Duration) {
        self.work.update(|before| before + work);
        self.sleep.update(|before| before + sleep);
    }
}
