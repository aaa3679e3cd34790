//! Names the mistake in `is_safe` from which pairs of a queen and a square it gets wrong.

use std::cmp::Ordering::{Greater, Less};
use std::io;

use super::direction::Direction;
use super::query::{Query, USUAL_SIZE, is_on_edge};
use crate::board::{Line, Position, Square};
use crate::judge::{Examiner, Finding, Outcome};

/// What the student said about one square, with one queen on the usual board.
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

pub(super) fn diagnose(_: &Query, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let lone: Vec<Query> = Query::each_lone_queen(USUAL_SIZE).collect();
    let Some(sights) = examiner.survey(&lone)?.and_then(|outcomes| sights(&lone, &outcomes)) else {
        return Ok(None);
    };
    if sights.iter().all(|sight| sight.said_safe || sight.queen == sight.square) {
        return blind_to_a_lone_queen(examiner);
    }
    Ok(if sights.iter().any(Sight::is_false_attack) {
        // A direction that is never seen is still a fact, though not the whole story.
        false_attacks(&sights)
            .or_else(|| Some(Finding { proves_work: false, ..blind_directions(&sights)? }))
    } else if sights.iter().any(Sight::is_miss) {
        misses(&sights)
    } else {
        return right_for_a_lone_queen(examiner);
    })
}

fn sights(queries: &[Query], outcomes: &[Outcome]) -> Option<Vec<Sight>> {
    let mut sights = Vec::new();
    for (query, outcome) in queries.iter().zip(outcomes) {
        let queen = query.position.queens()[0];
        for (&square, said_safe) in query.squares.iter().zip(query.said(outcome.answer()?)?) {
            sights.push(Sight {
                queen,
                square,
                direction: Direction::of(queen, square),
                said_safe,
            });
        }
    }
    Some(sights)
}

/// The finding, shown by the nearest pair that `shows` picks.
fn found(id: &'static str, sights: &[Sight], shows: impl Fn(&Sight) -> bool) -> Option<Finding> {
    // Two squares apart leaves room to draw the line of attack.
    let sight =
        sights.iter().filter(|sight| shows(sight)).min_by_key(|s| s.distance().abs_diff(2))?;
    Some(Finding::new(id, &Query::new(Position::new(USUAL_SIZE, [sight.queen]), [sight.square])))
}

fn false_attacks(sights: &[Sight]) -> Option<Finding> {
    let says_safe_when =
        |rule: fn(&Sight) -> bool| sights.iter().all(|sight| sight.said_safe == rule(sight));
    let off_diagonal = |square: Square| square.row.abs_diff(square.col);
    let mut free = sights.iter().filter(|sight| sight.direction.is_none());
    let id = if says_safe_when(|_| false) {
        "never-safe"
    } else if says_safe_when(|sight| sight.direction.is_some()) {
        "inverted"
    } else if says_safe_when(|sight| {
        Direction::of(sight.queen, sight.square.transposed()).is_none()
    }) {
        "swapped"
    } else if free.all(|s| s.is_false_attack() == (off_diagonal(s.queen) == off_diagonal(s.square)))
    {
        "own-difference"
    } else {
        return None;
    };
    found(id, sights, Sight::is_false_attack)
}

fn misses(sights: &[Sight]) -> Option<Finding> {
    let toward = |direction| sights.iter().filter(move |sight| sight.direction == Some(direction));
    if let Some(finding) = blind_directions(sights) {
        return Some(finding);
    }
    if is_blind(sights, Direction::HERE) {
        return found("own-square", sights, |sight| sight.direction == Some(Direction::HERE));
    }
    let missed = || sights.iter().filter(|sight| sight.is_miss());
    let nearest = missed().map(Sight::distance).min()?;
    let mut affected = Direction::AROUND.into_iter().filter(|&d| toward(d).any(Sight::is_miss));
    let by_distance = affected.all(|d| toward(d).all(|s| s.is_miss() == (s.distance() >= nearest)));
    // A walk that may not touch the edge cannot begin there either.
    let reaches_out = |sight: &Sight| sight.is_miss() && !is_on_edge(&sight.square);
    if missed().all(|sight| is_on_edge(&sight.queen)) {
        return found("stops-short", sights, Sight::is_miss);
    } else if missed().all(|sight| is_on_edge(&sight.queen) || is_on_edge(&sight.square)) {
        return found("stops-short", sights, reaches_out);
    }
    let id = if by_distance && nearest == 2 {
        "only-neighbours"
    } else if by_distance && nearest > 2 {
        "short-sighted"
    } else {
        return None;
    };
    Some(found(id, sights, Sight::is_miss)?.detailed(nearest.to_string()))
}

fn is_blind(sights: &[Sight], direction: Direction) -> bool {
    sights.iter().filter(|sight| sight.direction == Some(direction)).all(Sight::is_miss)
}

fn blind_directions(sights: &[Sight]) -> Option<Finding> {
    let blind: Vec<Direction> =
        Direction::AROUND.into_iter().filter(|&it| is_blind(sights, it)).collect();
    let first = *blind.first()?;
    // Enough for one search order: sees all of one side, and neither diagonal of the other.
    let looks_only = |part: fn(&Direction) -> std::cmp::Ordering| {
        let far_diagonals =
            blind.iter().filter(|d| part(d) == Greater && d.0.is_ne() && d.1.is_ne());
        let mut missed = sights.iter().filter(|sight| sight.is_miss()).flat_map(|s| s.direction);
        far_diagonals.count() == 2 && missed.all(|direction| part(&direction) != Less)
    };
    let whole_lines = blind.iter().filter(|direction| blind.contains(&direction.opposite()));
    let mut lines: Vec<Line> = whole_lines.map(|direction| direction.line()).collect();
    lines.dedup();
    let directions = one_of(blind.iter().map(|direction| direction.name().into()));
    let (id, detail, shown) = if looks_only(|direction| direction.1) {
        ("only-left", directions, Direction(Less, Greater))
    } else if looks_only(|direction| direction.0) {
        ("only-up", directions, Direction(Greater, Less))
    } else if lines.len() * 2 == blind.len() {
        ("missing-line", one_of(lines.iter().map(|line| format!("on the {}", line.name()))), first)
    } else {
        ("missing-direction", directions, first)
    };
    Some(found(id, sights, |sight| sight.direction == Some(shown))?.detailed(detail))
}

/// `a, b, or c`.
fn one_of(phrases: impl Iterator<Item = String>) -> String {
    let mut phrases: Vec<String> = phrases.collect();
    if let [_, .., last] = &mut phrases[..] {
        last.insert_str(0, "or ");
    }
    phrases.join(", ")
}

/// Two queens and a square that exactly one of them attacks: each comes first in turn.
fn pairs() -> Vec<Query> {
    let pairs = [
        ([(0, 0), (1, 2)], [(1, 3), (2, 0)]),
        ([(0, 2), (1, 0)], [(1, 4), (3, 2)]),
        ([(0, 0), (0, 1)], [(2, 0), (2, 1)]),
        ([(0, 0), (1, 0)], [(0, 2), (1, 2)]),
    ];
    let queries = pairs.into_iter().flat_map(|(queens, squares)| {
        squares
            .map(|(row, col)| Query::new(Position::of(USUAL_SIZE, &queens), [Square { row, col }]))
    });
    queries.collect()
}

fn blind_to_a_lone_queen(examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let Some(outcomes) = examiner.survey(&pairs())? else { return Ok(None) };
    let id = if outcomes.iter().any(Outcome::is_right) { "skips-a-queen" } else { "always-safe" };
    let lone = Query::new(Position::of(USUAL_SIZE, &[(0, 0)]), [Square::new(0, 2)]);
    Ok(Some(Finding::new(id, &lone)))
}

fn right_for_a_lone_queen(examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    // Sizes 1 and 2 are left out: what fails there alone is an edge case, and no fixed size.
    let in_corner = |size| Query::everywhere(Position::of(size, &[(size - 1, size - 1)]));
    let sizes = [4, 16].map(in_corner);
    let Some(outcomes) = examiner.survey(&sizes)? else { return Ok(None) };
    if let Some(wrong) = outcomes.iter().position(|outcome| !outcome.is_right()) {
        return Ok(Some(Finding::new("fixed-size", &sizes[wrong])));
    }
    let pairs = pairs();
    let Some(outcomes) = examiner.survey(&pairs)? else { return Ok(None) };
    let missed = outcomes.iter().position(|outcome| outcome.wrong.is_some());
    Ok(missed.map(|index| Finding::new("not-every-queen", &pairs[index])))
}
