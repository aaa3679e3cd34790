//! Numbers that must lie in a range.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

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
