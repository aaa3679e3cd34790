//! Names a mistake in step 7.

use std::io;

use super::case::StackCase;
use super::replay;
use super::threats::{along, telling};
use crate::board::{Line, Position, Square};
use crate::judge::{Examiner, Finding};

/// Only the first check that fails is diagnosed, so every check before this case's has passed.
pub(super) fn diagnose(failed: &StackCase, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let id = match failed {
        StackCase::Threatened(_) => return of_threatened(examiner),
        StackCase::Begin => examiner.has_hung().then_some("not-lazy"),
        StackCase::Search(given) if given.queens().is_empty() => {
            let outcomes = examiner.survey(std::slice::from_ref(failed))?.unwrap_or_default();
            outcomes.first().and_then(|outcome| replay::mistake(outcome.symptom()?))
        }
        StackCase::Search(given) => (given.size() <= 8).then_some("ignores-given"),
    };
    Ok(id.map(|id| Finding::new(id, failed)))
}

fn of_threatened(examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let boards = telling();
    let calls = boards.clone().map(StackCase::Threatened);
    let Some(outcomes) = examiner.survey(&calls)? else { return Ok(None) };
    let sets: Option<Vec<Position>> = (boards.iter().zip(&outcomes))
        .map(|(board, outcome)| {
            Some(Position::new(board.size(), outcome.answer()?.read().pairs()?))
        })
        .collect();
    let (Some(sets), Some(witness)) = (sets, outcomes.iter().position(|o| !o.is_right())) else {
        return Ok(None);
    };
    let always = |is_listed: &dyn Fn(&Position, Square) -> bool| {
        boards.iter().zip(&sets).all(|(board, set)| {
            *set == Position::new(
                board.size(),
                Square::all(board.size()).filter(|&s| is_listed(board, s)),
            )
        })
    };
    let sees = |lines: &[Line]| always(&|board, square| along(lines, board).contains(&square));
    let all_but = |line| -> Vec<Line> { Line::ALL.into_iter().filter(|&l| l != line).collect() };

    let (id, detail) = if sees(&Line::ALL) {
        ("listed-twice", "")
    } else if always(&|board, square| board.attacker(square).is_some()) {
        ("lists-queens", "")
    } else if always(&|board, square| board.attacker(square).is_none()) {
        ("lists-safe", "")
    } else if let Some(line) = Line::ALL.into_iter().find(|&line| sees(&all_but(line))) {
        ("missing-line", line.name())
    } else {
        return Ok(None);
    };
    Ok(Some(Finding::new(id, &calls[witness]).detailed(detail)))
}
