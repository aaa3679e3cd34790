//! Numbers that must lie in a range, and where in the rubric a value stands.

use std::fmt::Display;
use std::ops::RangeInclusive;

use queens_checks::points::Points;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Copy, Deserialize)]
pub struct Weight(#[serde(deserialize_with = "weight")] pub u32);

/// The line on which the value begins, counted from 1.
pub fn line_of<T>(value: &toml::Spanned<T>, text: &str) -> usize {
    text[..value.span().start].matches('\n').count() + 1
}

pub fn points<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Points>, D::Error> {
    within(input, 0.0..=100_000.0).map(|points: f64| Some(points.into()))
}

fn weight<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    within(input, 0..=1000).map_err(|_| D::Error::custom("expected a whole number from 0 to 1000"))
}

pub fn within<'de, D: Deserializer<'de>, T>(
    input: D,
    range: RangeInclusive<T>,
) -> Result<T, D::Error>
where
    T: Deserialize<'de> + PartialOrd + Display,
{
    let refusal =
        || D::Error::custom(format!("expected a number from {} to {}", range.start(), range.end()));
    T::deserialize(input).ok().filter(|value| range.contains(value)).ok_or_else(refusal)
}
