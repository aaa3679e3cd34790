//! Names a counter's mistake by finding a model of it that gives the same totals on many boards.

use std::io;

use queens_runner::Reply;

use super::tally::{Model, Tally};
use crate::blocked::BlockedBoard;
use crate::board::{Line, Square};
use crate::judge::{Examiner, Finding, Outcome};

/// Without 8, which a counter that takes every family for eight boards also gives on size 1.
const WORD_WIDTHS: [u64; 4] = [16, 32, 64, 128];

pub(in crate::steps) fn plain_models() -> Vec<Model> {
    vec![
        ("always-zero", |_| 0),
        ("ignores-blocked", |board| keeping(board, |_, _| false)),
        ("one-blocked-per-row", |board| {
            keeping(board, |square, later| later.iter().all(|other| other.row != square.row))
        }),
        ("first-row-unblocked", |board| keeping(board, |square, _| square.row > 0)),
        ("same-shift", |board| seeing(board, |a, b| a.line_to(b) == Some(Line::Rising))),
        ("same-shift", |board| seeing(board, |a, b| a.line_to(b) == Some(Line::Falling))),
        ("no-diagonals", |board| seeing(board, |_, _| false)),
        ("forgets-diagonals", |board| seeing(board, |a, b| a.distance(b) == 1)),
        ("shifts-too-early", |board| {
            seeing(board, |a, b| a.col.abs_diff(b.col) + 1 == a.row.abs_diff(b.row))
        }),
        ("base-case-early", |board| {
            placements(board, board.size - 1, |a, b| a.line_to(b).is_some())
        }),
    ]
}

/// The total when only some blocked squares count. `keeps` also sees those later in the list.
fn keeping(board: &BlockedBoard, keeps: fn(Square, &[Square]) -> bool) -> usize {
    let numbered = board.blocked.iter().enumerate();
    let kept = numbered.filter(|&(index, &square)| keeps(square, &board.blocked[index + 1..]));
    BlockedBoard::new(board.size, kept.map(|(_, &square)| square)).solutions().len()
}

/// The total when `attacks` stands in for the diagonals.
fn seeing(board: &BlockedBoard, attacks: fn(Square, Square) -> bool) -> usize {
    placements(board, board.size, attacks)
}

/// The ways to fill the first rows, each with a column of its own.
fn placements(board: &BlockedBoard, rows: usize, attacks: fn(Square, Square) -> bool) -> usize {
    let mut partial: Vec<Vec<Square>> = vec![Vec::new()];
    for row in 0..rows {
        let shorter = std::mem::take(&mut partial);
        for square in (0..board.size).map(|col| Square { row, col }) {
            let fits = |queens: &&Vec<Square>| {
                !board.blocked.contains(&square)
                    && queens
                        .iter()
                        .all(|&queen| queen.col != square.col && !attacks(queen, square))
            };
            partial
                .extend(shorter.iter().filter(fits).map(|queens| [queens, &[square][..]].concat()));
        }
    }
    partial.len()
}

pub(in crate::steps) fn diagnose(
    failed: &Tally,
    examiner: &mut Examiner,
) -> io::Result<Option<Finding>> {
    let rules = failed.rules;
    let total = |outcome: &Outcome| outcome.answer()?.read().number();
    let smallest = rules.empty(&[1]);
    let Some(outcomes) = examiner.survey(&smallest)? else { return Ok(None) };
    if total(&outcomes[0]).is_some_and(|total| WORD_WIDTHS.contains(&total)) {
        return Ok(Some(Finding::new("past-the-edge", &smallest[0])));
    }

    // Size 1 is left out, since many counters treat it apart.
    let mut cases = rules.empty(&[4, 5, 6, 7]);
    cases.extend(rules.on((rules.telling)()).into_iter().filter(|case| case.board.size > 1));
    let Some(outcomes) = examiner.survey(&cases)? else { return Ok(None) };
    let Some(witness) = outcomes.iter().position(|outcome| !outcome.is_right()) else {
        return right_on_small_boards(failed, examiner);
    };
    let explains = |(_, model): &Model| {
        let mut pairs = cases.iter().zip(&outcomes);
        pairs.all(|(case, outcome)| total(outcome) == Some(model(&case.board) as u64))
    };
    let model = (rules.models)().into_iter().find(explains);
    Ok(model.map(|(id, _)| Finding::new(id, &cases[witness])))
}

fn right_on_small_boards(failed: &Tally, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    if examiner.has_hung() || failed.board.size < 8 {
        return Ok(None);
    }
    let overflows = matches!(examiner.alone(failed)?.reply, Reply::Panic(panic)
        if panic.message.contains("shift") && panic.message.contains("overflow"));
    Ok(overflows
        .then(|| Finding::new("narrow-word", failed).detailed(failed.board.size.to_string())))
}
