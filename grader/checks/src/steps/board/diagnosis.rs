//! Names a board's mistake by finding a faulty board that gives all the same answers.

use std::io;

use super::script::{Edit, Look, Script};
use crate::board::Square;
use crate::judge::{Examiner, Finding, Outcome};

/// What a faulty board does to its list of queens on one move.
type Fault = fn(&mut Vec<Square>, Edit, usize);

const FAULTS: [(&str, Fault); 13] = [
    ("swapped", |queens, edit, _| match edit {
        Edit::Place(square) => obey(queens, Edit::Place(square.transposed())),
        _ => obey(queens, edit),
    }),
    ("swapped", |queens, edit, _| apply(queens, edit, [edit.square().transposed()])),
    ("same-rows", |queens, edit, size| {
        apply(queens, edit, (0..size).map(|row| Square { row, ..edit.square() }));
    }),
    ("same-columns", |queens, edit, size| {
        apply(queens, edit, (0..size).map(|col| Square { col, ..edit.square() }));
    }),
    ("place-toggles", |queens, edit, _| match edit {
        Edit::Place(square) => toggle(queens, square),
        _ => obey(queens, edit),
    }),
    ("remove-toggles", |queens, edit, _| match edit {
        Edit::Remove(square) => toggle(queens, square),
        _ => obey(queens, edit),
    }),
    ("place-toggles", |queens, edit, _| toggle(queens, edit.square())),
    ("place-does-nothing", |_, _, _| {}),
    ("remove-does-nothing", |queens, edit, _| {
        if let Edit::Place(_) = edit {
            obey(queens, edit);
        }
    }),
    ("swapped-in-remove", |queens, edit, _| match edit {
        Edit::Remove(square) => obey(queens, Edit::Remove(square.transposed())),
        _ => obey(queens, edit),
    }),
    ("one-per-line", |queens, edit, _| evict(queens, edit, |a, b| a.row == b.row)),
    ("one-per-line", |queens, edit, _| evict(queens, edit, |a, b| a.col == b.col)),
    ("counts-twice", |queens, edit, _| match edit {
        Edit::Place(square) => queens.push(square),
        Edit::Remove(square) => {
            if let Some(index) = queens.iter().position(|&queen| queen == square) {
                queens.remove(index);
            }
        }
    }),
];

pub(super) fn diagnose(failed: &Script, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    if let Look::SquareAt(_) = failed.look {
        return square_at(examiner);
    }
    if let Look::Equals(_) = failed.look {
        let is_too_strict = examiner.alone(failed)?.symptom() == Some("unequal");
        return Ok(is_too_strict.then(|| Finding::new("equality-by-moves", failed)));
    }
    if let Some(finding) = fixed_size(failed, examiner)? {
        return Ok(Some(finding));
    }
    if failed.look == Look::Size {
        return Ok(None);
    }
    let scripts =
        small_scripts(if failed.look == Look::Queens { Look::Queens } else { Look::HasQueen });
    let Some(outcomes) = examiner.survey(&scripts)? else { return Ok(None) };
    let Some(answers) = outcomes.iter().map(squares).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let Some(first_wrong) = outcomes.iter().position(|outcome| !outcome.is_right()) else {
        return Ok(None);
    };
    let all_show = |symptom| outcomes.iter().flat_map(Outcome::symptom).all(|seen| seen == symptom);
    let as_set = |mut squares: Vec<Square>| {
        squares.sort();
        squares.dedup();
        squares
    };
    let fits = |fault: Fault| {
        scripts.iter().zip(&answers).all(|(script, answer)| {
            let mut queens = Vec::new();
            script.edits.iter().for_each(|&edit| fault(&mut queens, edit, script.size));
            as_set(queens) == as_set(answer.clone())
        })
    };
    let only_places = |script: &Script| matches!(script.edits[..], [Edit::Place(_)]);
    let mut lone_queens = scripts.iter().zip(&outcomes).filter(|(script, _)| only_places(script));
    let shares_items = outcomes[0].is_right()
        && only_places(&scripts[first_wrong])
        && lone_queens.all(|(_, outcome)| outcome.symptom().is_none_or(|seen| seen == "extra"));
    let id = if all_show("order") {
        Some("order")
    } else if all_show("repeated") {
        Some("counts-twice")
    } else {
        let fault = FAULTS.iter().find(|(_, fault)| fits(*fault)).map(|(id, _)| *id);
        fault.or(shares_items.then_some("shared-item"))
    };
    // A hash set's order is random, and two queens would come out right half the time.
    let witness = if id == Some("order") { failed } else { &scripts[first_wrong] };
    let function = if failed.look == Look::Queens { "queens" } else { "has_queen" };
    Ok(id.map(|id| Finding::new(id, witness).detailed(function)))
}

/// Up to three moves on a board of size 3, on squares that share a row, a column or neither.
fn small_scripts(look: Look) -> Vec<Script> {
    let squares = [Square::new(0, 1), Square::new(0, 2), Square::new(2, 1), Square::new(1, 0)];
    let edits = [squares.map(Edit::Place), squares.map(Edit::Remove)].concat();
    let mut scripts = vec![Script::new(3, [], look)];
    for index in 0..=edits.len() {
        let start = scripts[index].edits.clone();
        scripts
            .extend(edits.iter().map(|&edit| Script::new(3, [&start[..], &[edit]].concat(), look)));
    }
    let (one, other) = (squares[0], squares[3]);
    scripts.push(Script::new(3, [Edit::Place(one), Edit::Place(one), Edit::Remove(one)], look));
    scripts.push(Script::new(3, [Edit::Place(one), Edit::Place(other), Edit::Remove(one)], look));
    scripts
}

/// A board that is right at size 8 and wrong at size 9, or that gives 8 as every board's size.
fn fixed_size(failed: &Script, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let corners = |size: usize| {
        let corners = [(0, size - 1), (size - 1, 0), (size - 1, size - 1)];
        Script::new(size, corners.map(|(row, col)| Edit::Place(Square { row, col })), failed.look)
    };
    let scripts = [corners(8), corners(9), Script { size: failed.size.max(8), ..failed.clone() }];
    let outcomes = examiner.survey(&scripts)?.unwrap_or_default();
    let [eight, nine, enlarged] = &outcomes[..] else { return Ok(None) };
    let size_given = nine.answer().and_then(|answer| answer.read().index());
    let is_fixed = match failed.look {
        Look::Size => size_given.is_none_or(|size| size == 8),
        // Moves that go wrong on size 8 too show some other mistake.
        _ => failed.size > 8 || enlarged.is_right(),
    };
    let witness = if failed.size > 8 { &scripts[1] } else { failed };
    Ok((is_fixed && eight.is_right() && !nine.is_right())
        .then(|| Finding::new("fixed-size", witness)))
}

fn square_at(examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let numbered =
        |size| (0..size * size).map(move |index| Script::new(size, [], Look::SquareAt(index)));
    let scripts: Vec<Script> = numbered(3).chain(numbered(8)).collect();
    let Some(outcomes) = examiner.survey(&scripts)? else { return Ok(None) };
    let fits = |model: fn(usize, usize) -> Square| {
        scripts.iter().zip(&outcomes).all(|(script, outcome)| {
            matches!(script.look, Look::SquareAt(index) if squares(outcome) == Some(vec![model(index, script.size)]))
        })
    };
    Ok(if fits(|index, size| Square::new(index % size, index / size)) {
        Some(Finding::new("swapped-in-square-at", &scripts[1]))
    } else {
        fits(|index, _| Square::new(index / 8, index % 8))
            .then(|| Finding::new("fixed-size", &scripts[3]))
    })
}

fn squares(outcome: &Outcome) -> Option<Vec<Square>> {
    outcome.answer()?.read().pairs()
}

/// Makes the move, on these squares in place of its own.
fn apply(queens: &mut Vec<Square>, edit: Edit, squares: impl IntoIterator<Item = Square>) {
    for square in squares {
        queens.retain(|&queen| queen != square);
        queens.extend(matches!(edit, Edit::Place(_)).then_some(square));
    }
}

fn obey(queens: &mut Vec<Square>, edit: Edit) {
    apply(queens, edit, [edit.square()]);
}

fn toggle(queens: &mut Vec<Square>, square: Square) {
    obey(queens, if queens.contains(&square) { Edit::Remove(square) } else { Edit::Place(square) });
}

/// Makes the move, and lets a new queen push out any that shares its line.
fn evict(queens: &mut Vec<Square>, edit: Edit, share: fn(Square, Square) -> bool) {
    if let Edit::Place(square) = edit {
        queens.retain(|&queen| !share(queen, square));
    }
    obey(queens, edit);
}
