//! Names the mistake in `is_safe` from which pairs of a queen and a square it gets wrong.

use std::cmp::Ordering::{Greater, Less};
use std::io;

use super::CLASSIC;
use super::direction::Direction;
use super::query::Query;
use crate::board::{Line, Position, Square};
use crate::judge::{Examiner, Finding, Outcome};

/// What the student said about one square, with one queen on the classic board.
#[derive(Clone, Copy)]
struct Sight {
    queen: Square,
    square: Square,
    direction: Option<Direction>,
    said_safe: bool,
}

impl Sight {
    fn is_miss(&self) -> bool {
        self.said_safe && self.direction.is_some()
    }

    fn is_false_attack(&self) -> bool {
        !self.said_safe && self.direction.is_none()
    }

    fn distance(&self) -> usize {
        self.queen.distance(self.square)
    }
}

pub(super) fn diagnose(failed: &Query, examiner: &mut Examiner) -> io::Result<Option<Finding<Query>>> {
    let lone: Vec<Query> = Query::each_lone_queen(CLASSIC).collect();
    let Some(sights) = examiner.survey(&lone)?.and_then(|outcomes| sights(&lone, &outcomes)) else {
        return Ok(None);
    };
    if sights.iter().all(|sight| sight.said_safe) {
        return blind_to_a_lone_queen(examiner);
    }
    Ok(if sights.iter().any(Sight::is_false_attack) {
        false_attacks(&sights)
    } else if sights.iter().any(Sight::is_miss) {
        misses(&sights)
    } else {
        return right_for_a_lone_queen(failed, examiner);
    })
}

fn sights(queries: &[Query], outcomes: &[Outcome]) -> Option<Vec<Sight>> {
    let mut sights = Vec::new();
    for (query, outcome) in queries.iter().zip(outcomes) {
        let queen = query.position.queens()[0];
        for (&square, said_safe) in query.squares.iter().zip(query.said(outcome.answer()?)?) {
            sights.push(Sight { queen, square, direction: Direction::of(queen, square), said_safe });
        }
    }
    Some(sights)
}

/// The finding, shown by the nearest pair that `shows` picks.
fn found(id: &'static str, sights: &[Sight], shows: impl Fn(&Sight) -> bool) -> Option<Finding<Query>> {
    // Two squares apart leaves room to draw the line of attack.
    let sight = sights.iter().filter(|sight| shows(sight)).min_by_key(|s| s.distance().abs_diff(2))?;
    Some(Finding::new(id, &Query::new(Position::new(CLASSIC, [sight.queen]), [sight.square])))
}

fn false_attacks(sights: &[Sight]) -> Option<Finding<Query>> {
    let says_safe_when = |rule: fn(&Sight) -> bool| sights.iter().all(|sight| sight.said_safe == rule(sight));
    let off_diagonal = |square: Square| square.row.abs_diff(square.col);
    let mut free = sights.iter().filter(|sight| sight.direction.is_none());
    let id = if says_safe_when(|_| false) {
        "never-safe"
    } else if says_safe_when(|sight| sight.direction.is_some()) {
        "inverted"
    } else if says_safe_when(|sight| Direction::of(sight.queen, sight.square.transposed()).is_none()) {
        "swapped"
    } else if free.all(|s| s.is_false_attack() == (off_diagonal(s.queen) == off_diagonal(s.square))) {
        "own-difference"
    } else {
        return None;
    };
    found(id, sights, Sight::is_false_attack)
}

fn misses(sights: &[Sight]) -> Option<Finding<Query>> {
    let toward = |direction| sights.iter().filter(move |sight| sight.direction == Some(direction));
    let is_blind = |direction| toward(direction).all(Sight::is_miss);
    let blind: Vec<Direction> = Direction::AROUND.into_iter().filter(|&d| is_blind(d)).collect();
    if !blind.is_empty() {
        return blind_directions(sights, &blind);
    }
    if is_blind(Direction::HERE) {
        return found("own-square", sights, |sight| sight.direction == Some(Direction::HERE));
    }
    let missed = || sights.iter().filter(|sight| sight.is_miss());
    let nearest = missed().map(Sight::distance).min()?;
    let mut affected = Direction::AROUND.into_iter().filter(|&d| toward(d).any(Sight::is_miss));
    let by_distance = affected.all(|d| toward(d).all(|s| s.is_miss() == (s.distance() >= nearest)));
    let on_edge = |queen: Square| [queen.row, queen.col].iter().any(|&n| n == 0 || n == CLASSIC - 1);
    let id = if missed().all(|sight| on_edge(sight.queen)) {
        "stops-short"
    } else if by_distance && nearest == 2 {
        "only-neighbours"
    } else if by_distance && nearest > 2 {
        "short-sighted"
    } else {
        return None;
    };
    Some(found(id, sights, Sight::is_miss)?.detailed(nearest.to_string()))
}

fn blind_directions(sights: &[Sight], blind: &[Direction]) -> Option<Finding<Query>> {
    // Enough for one search order: sees all of one side, and neither diagonal of the other.
    let looks_only = |part: fn(&Direction) -> std::cmp::Ordering| {
        let far_diagonals = blind.iter().filter(|d| part(d) == Greater && d.0.is_ne() && d.1.is_ne());
        far_diagonals.count() == 2 && blind.iter().all(|direction| part(direction) != Less)
    };
    let whole_lines = blind.iter().filter(|direction| blind.contains(&direction.opposite()));
    let mut lines: Vec<Line> = whole_lines.map(|direction| direction.line()).collect();
    lines.dedup();
    let first = blind[0];
    let (id, detail, shown) = if looks_only(|direction| direction.1) {
        ("only-left", String::new(), Direction(Less, Greater))
    } else if looks_only(|direction| direction.0) {
        ("only-up", String::new(), Direction(Greater, Less))
    } else if lines.len() * 2 == blind.len() {
        let names: Vec<String> = lines.iter().map(|line| format!("the square's {}", line.name())).collect();
        ("missing-line", names.join(", or on "), first)
    } else {
        let names: Vec<&str> = blind.iter().map(|direction| direction.name()).collect();
        ("missing-direction", names.join(", or "), first)
    };
    Some(found(id, sights, |sight| sight.direction == Some(shown))?.detailed(detail))
}

/// Two queens and a square that exactly one of them attacks: each comes first in turn.
fn pairs() -> [Query; 4] {
    let query = |queens, (row, col)| Query::new(Position::of(CLASSIC, queens), [Square { row, col }]);
    [
        query(&[(0, 0), (1, 2)], (1, 3)),
        query(&[(0, 0), (1, 2)], (2, 0)),
        query(&[(0, 2), (1, 0)], (1, 4)),
        query(&[(0, 2), (1, 0)], (3, 2)),
    ]
}

fn blind_to_a_lone_queen(examiner: &mut Examiner) -> io::Result<Option<Finding<Query>>> {
    let pairs = pairs();
    let Some(outcomes) = examiner.survey(&pairs)? else { return Ok(None) };
    let id = if outcomes.iter().any(Outcome::is_right) { "skips-a-queen" } else { "always-safe" };
    let lone = Query::new(Position::of(CLASSIC, &[(0, 0)]), [Square::new(0, 2)]);
    Ok(Some(Finding::new(id, &lone)))
}

fn right_for_a_lone_queen(failed: &Query, examiner: &mut Examiner) -> io::Result<Option<Finding<Query>>> {
    let lone = failed.position.queens().iter();
    let lone: Vec<Query> =
        lone.map(|&queen| Query::new(Position::new(failed.position.size(), [queen]), failed.squares.clone())).collect();
    let Some(outcomes) = examiner.survey(&lone)? else { return Ok(None) };
    if let Some(wrong) = outcomes.iter().position(|outcome| !outcome.is_right()) {
        return Ok((failed.position.size() != CLASSIC).then(|| Finding::new("fixed-size", &lone[wrong])));
    }
    let pairs = pairs();
    let Some(outcomes) = examiner.survey(&pairs)? else { return Ok(None) };
    let missed = outcomes.iter().position(|outcome| outcome.wrong.is_some());
    Ok(missed.map(|index| Finding::new("not-every-queen", &pairs[index])))
}
