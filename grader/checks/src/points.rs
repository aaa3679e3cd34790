//! An amount of points.

use std::{fmt, iter, ops};

/// Held in hundredths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "f64", into = "f64"))]
pub struct Points(u64);

impl From<f64> for Points {
    fn from(points: f64) -> Points {
        Points((points * 100.0).round() as u64)
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        points.0 as f64 / 100.0
    }
}

impl Points {
    pub fn times(self, factor: f64) -> Points {
        Points((self.0 as f64 * factor).round() as u64)
    }
}

impl ops::Sub for Points {
    type Output = Points;

    /// Never less than nothing.
    fn sub(self, other: Points) -> Points {
        Points(self.0.saturating_sub(other.0))
    }
}

impl iter::Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        Points(points.map(|points| points.0).fold(0, u64::saturating_add))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
