//! When a submission came in, as far as anyone has said.

use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

const MONTHS: &str =
    "january february march april may june july august september october november december";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    /// The platform's own mark.
    pub late: bool,
    pub submitted: Option<Submitted>,
    /// By the platform's own deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_late: Option<u32>,
}

impl Arrival {
    pub fn at(submitted: Option<Submitted>) -> Arrival {
        Arrival { submitted, ..Arrival::default() }
    }

    pub fn is_known(self) -> bool {
        self.submitted.is_some() || self.days_late.is_some()
    }

    /// Of several arrivals of the same work, the one that counts.
    pub fn earliest(all: impl IntoIterator<Item = Option<Arrival>>) -> Option<Arrival> {
        all.into_iter().flatten().min_by_key(|it| {
            let time = it.submitted.map(|time| time.on_clock_in(&TimeZone::system()));
            (
                it.days_late != Some(0),
                time.unwrap_or(DateTime::MAX),
                it.days_late.unwrap_or(u32::MAX),
            )
        })
    }
}

/// When the platform received a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Submitted {
    /// The time on the platform's clock, whose zone the download does not give.
    Local(DateTime),
    Exact(Timestamp),
}

impl Submitted {
    /// The time on a clock in `zone`, which a local time is taken to be in already.
    pub fn on_clock_in(self, zone: &TimeZone) -> DateTime {
        match self {
            Self::Local(time) => time,
            Self::Exact(instant) => zone.to_datetime(instant),
        }
    }
}

/// As a person types it, or copies it from an e-mail.
impl FromStr for Submitted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let labelled =
            text.split_once(':').filter(|(it, _)| it.trim().eq_ignore_ascii_case("date"));
        let text = labelled.map_or(text, |(_, rest)| rest).trim();
        let from_mail = || jiff::fmt::rfc2822::parse(text).ok().map(|time| time.timestamp());
        let exact = text.parse().ok().or_else(from_mail).map(Self::Exact);
        let local = || parse_time(text).filter(|_| text.contains(':')).map(Self::Local);
        exact.or_else(local).ok_or("write the date year first, and the time: \"2030-02-01 09:30\"")
    }
}

/// Takes an English month's name on either side of the day, or else year, month and day.
pub fn parse_time(text: &str) -> Option<DateTime> {
    let text = text.to_lowercase().replace('.', "");
    let words: Vec<_> = text.split(|c: char| !c.is_alphabetic()).collect();
    let is_named = |month: &str| words.iter().any(|word| word.len() > 2 && month.starts_with(word));
    let month = MONTHS.split(' ').zip(1..).find(|(month, _)| is_named(month));
    let numbers: Vec<_> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let (year, month, day, clock) = match (month, numbers.as_slice()) {
        (Some((_, month)), [day, year, clock @ ..]) => (year, month, day, clock),
        (None, [year, month, day, clock @ ..]) => (year, month.parse().ok()?, day, clock),
        _ => return None,
    };
    let (hour, minute) = match *clock {
        [joined] => joined.split_at_checked(joined.len().checked_sub(2)?)?,
        [hour, minute] | [hour, minute, _] => (hour, minute),
        _ => return None,
    };
    let hour: i8 = hour.parse().ok()?;
    let hour = match (words.contains(&"am"), words.contains(&"pm")) {
        (true, _) => hour % 12,
        (_, true) => hour % 12 + 12,
        _ => hour,
    };
    let year = year.parse().ok().filter(|year| *year > 1999)?;
    let date = Date::new(year, month, day.parse().ok()?).ok()?;
    Some(date.to_datetime(Time::new(hour, minute.parse().ok()?, 0, 0).ok()?))
}
