//! The race, as the index shows it.

use queens_checks::text::escape_controls;

use super::parts::{Link, Links, percent};
use crate::results::{Finish, Results, Row};

pub struct Leaderboard {
    pub par: f64,
    /// The fastest first.
    pub racers: Vec<Racer>,
    /// Those without a time, and why.
    pub stopped: Vec<(Link, String)>,
}

pub struct Racer {
    /// Equal speeds share a rank.
    pub rank: usize,
    pub link: Link,
    pub speed: f64,
}

impl Leaderboard {
    /// None if nobody raced.
    pub fn of(results: &Results) -> Option<Leaderboard> {
        let links = Links::new(&results.students);
        let par = results.students.iter().find_map(|row| row.race.as_ref())?.par;
        let timed = results.leaderboard();
        let racer = |&(row, speed): &(&Row, f64)| Racer {
            rank: timed.partition_point(|&(_, other)| other > speed) + 1,
            link: links.to(row),
            speed,
        };
        let stopped = |row: &Row| match &row.race.as_ref()?.finish {
            Finish::Stopped(why) => Some((links.to(row), escape_controls(why))),
            Finish::Speed(_) => None,
        };
        Some(Leaderboard {
            par,
            racers: timed.iter().map(racer).collect(),
            stopped: results.students.iter().filter_map(stopped).collect(),
        })
    }

    /// The length of a speed's bar.
    pub fn share(&self, speed: &f64) -> usize {
        percent(*speed, self.racers.first().map_or(self.par, |best| best.speed.max(self.par)))
    }
}
