//! Who is late, and what it costs.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::range::within;
use crate::student::{Arrival, Student, Submitted};

const DAY: i64 = 24 * 60 * 60;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Policy {
    #[serde(deserialize_with = "percent")]
    percent: f64,
    #[serde(deserialize_with = "percent")]
    percent_per_day: f64,
    pub(super) due: Option<Deadline>,
    #[serde(deserialize_with = "zone")]
    time_zone: Option<TimeZone>,
}

/// The last moment that is on time.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Deadline(Submitted);

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum Extension {
    #[default]
    None,
    Until(Deadline),
    Unlimited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lateness {
    OnTime,
    Days(i64),
    /// The platform says late, and not by how much.
    Marked,
    Unknown,
}

impl Policy {
    /// `typed` is a marker's own count of the days.
    pub fn lateness(&self, arrival: Arrival, extension: Extension, typed: Option<u32>) -> Lateness {
        let due = match extension {
            Extension::None => self.due,
            Extension::Until(deadline) => Some(deadline),
            Extension::Unlimited => return Lateness::OnTime,
        };
        let Some((Deadline(due), submitted)) =
            due.zip(arrival.submitted).filter(|_| typed.is_none())
        else {
            // Without a time, nothing shows that an extension was missed.
            let extended = matches!(extension, Extension::Until(_)).then_some(0);
            return match typed.or(extended).or(arrival.days_late) {
                Some(0) => Lateness::OnTime,
                Some(days) => Lateness::Days(days.into()),
                None if arrival.late => Lateness::Marked,
                None => Lateness::Unknown,
            };
        };
        let zone = self.time_zone.clone().unwrap_or(TimeZone::UTC);
        match submitted.on_clock_in(&zone).duration_since(due.on_clock_in(&zone)).as_secs() {
            ..=0 => Lateness::OnTime,
            seconds => Lateness::Days((seconds - 1) / DAY + 1),
        }
    }

    /// The share of the points that is lost, in percent, unless that depends on what is not known.
    pub fn penalty(&self, lateness: Lateness) -> Option<f64> {
        let after = |days: f64| {
            ((self.percent + days * self.percent_per_day).min(100.0) * 100.0).round() / 100.0
        };
        match lateness {
            Lateness::OnTime => Some(0.0),
            Lateness::Days(days) => Some(after(days as f64)),
            Lateness::Marked => Some(after(1.0)).filter(|&least| least == after(f64::MAX)),
            Lateness::Unknown => (!self.has_a_penalty()).then_some(0.0),
        }
    }

    pub fn has_a_penalty(&self) -> bool {
        self.percent + self.percent_per_day > 0.0
    }

    pub fn zone(&self) -> TimeZone {
        self.time_zone.clone().unwrap_or_else(TimeZone::system)
    }

    /// Whether this student's time cannot be held to their deadline without knowing a zone.
    pub fn lacks_a_zone_for(&self, student: &Student, extension: Extension) -> bool {
        let due =
            if let Extension::Until(deadline) = extension { Some(deadline) } else { self.due };
        let is_exact = |time| matches!(time, Submitted::Exact(_));
        let differ = |(Deadline(due), submitted)| is_exact(due) != is_exact(submitted);
        self.time_zone.is_none() && due.zip(student.arrival.submitted).is_some_and(differ)
    }

    pub fn in_words(&self) -> String {
        let due = self.due.map(|Deadline(due)| {
            let zone = self
                .time_zone
                .clone()
                .or(matches!(due, Submitted::Exact(_)).then_some(TimeZone::UTC));
            let name =
                zone.as_ref().and_then(TimeZone::iana_name).map(|it| format!(" ({it} time)"));
            let time = due.on_clock_in(&zone.unwrap_or(TimeZone::UTC));
            format!(
                "**Due on {}{}.**",
                time.strftime("%A, %-d %B %Y, at %H:%M"),
                name.unwrap_or_default()
            )
        });
        let daily = format!("{}% for each day or part of a day", self.percent_per_day);
        let loss = match (self.percent > 0.0, self.percent_per_day > 0.0) {
            (true, true) => Some(format!("{}%, and a further {daily}", self.percent)),
            (true, false) => Some(format!("{}%", self.percent)),
            (false, is_daily) => is_daily.then_some(daily),
        };
        let rule =
            loss.map(|loss| format!("Of the points that its code earns, late work loses {loss}."));
        Vec::from_iter(due.into_iter().chain(rule)).join(" ")
    }

    pub fn has_a_date(&self) -> bool {
        self.due.is_some()
    }
}

impl Extension {
    /// When it runs out, if it is one.
    pub fn end(self, zone: &TimeZone) -> Option<DateTime> {
        match self {
            Extension::None => None,
            Extension::Until(Deadline(time)) => Some(time.on_clock_in(zone)),
            Extension::Unlimited => Some(DateTime::MAX),
        }
    }
}

impl TryFrom<toml::Value> for Deadline {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Deadline, String> {
        let text = match &value {
            toml::Value::Datetime(time) => time.to_string(),
            other => with_hyphens(other.as_str().unwrap_or_default().trim()),
        };
        // A deadline of 23:59 lasts until that minute is over.
        let rest_of_minute = |second| SignedDuration::from_secs(if second == 0 { 59 } else { 0 });
        let time = if let Ok(instant) = text.parse::<Timestamp>() {
            instant.checked_add(rest_of_minute(instant.as_second() % 60)).map(Submitted::Exact)
        } else if text.contains(':') {
            let time = text.parse::<DateTime>();
            time.and_then(|time| time.checked_add(rest_of_minute(time.second().into())))
                .map(Submitted::Local)
        } else {
            text.parse::<Date>().map(|date| Submitted::Local(date.at(23, 59, 59, 0)))
        };
        time.map(Deadline).map_err(|_| {
            format!("write the date year first, like \"2030-01-31 23:59\", not {value}")
        })
    }
}

impl TryFrom<toml::Value> for Extension {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Extension, String> {
        match value {
            toml::Value::Boolean(true) => Ok(Extension::Unlimited),
            toml::Value::Boolean(false) => Ok(Extension::None),
            date => Deadline::try_from(date).map(Extension::Until),
        }
    }
}

/// `2030/1/31 23:59` as `2030-01-31 23:59`.
fn with_hyphens(text: &str) -> String {
    let (date, time) = text.split_at(text.find([' ', 'T']).unwrap_or(text.len()));
    match Vec::from_iter(date.split(['-', '/', '.']))[..] {
        [year, month, day] if year.len() == 4 => format!("{year}-{month:0>2}-{day:0>2}{time}"),
        _ => text.into(),
    }
}

fn percent<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    within(input, 0.0..=100.0)
}

fn zone<'de, D: Deserializer<'de>>(input: D) -> Result<Option<TimeZone>, D::Error> {
    let name = String::deserialize(input)?;
    let unknown = |_| {
        D::Error::custom(format!(
            "no time zone is called {name:?}. Use a name like \"Europe/Paris\""
        ))
    };
    TimeZone::get(&name).map(Some).map_err(unknown)
}
