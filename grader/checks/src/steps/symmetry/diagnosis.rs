//! Names a mistake in step 6 by finding the motions that explain every answer.

use std::io;

use super::case::{SymmetryCase, families_of, lopsided};
use crate::board::Position;
use crate::judge::{Examiner, Finding};
use crate::motion::Motion::{self, LeftToRight, Stay};

/// Sizes 5 and 7 have families of eight boards and smaller ones, so they tell mistakes apart.
const SIZES: [usize; 4] = [5, 4, 6, 7];

pub(super) fn diagnose(
    failed: &SymmetryCase,
    examiner: &mut Examiner,
) -> io::Result<Option<Finding>> {
    match failed {
        SymmetryCase::Fundamental(_) => of_fundamental(examiner),
        _ => of_motion(failed, examiner),
    }
}

fn of_motion(failed: &SymmetryCase, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let boards = lopsided();
    let calls = boards.clone().map(|board| failed.on(board));
    let images: Option<Vec<Position>> = examiner.survey(&calls)?.and_then(|outcomes| {
        outcomes.iter().map(|outcome| Position::read(&mut outcome.answer()?.read())).collect()
    });
    let Some(images) = images else { return Ok(None) };
    let always =
        |model: &dyn Fn(&Position) -> Position| boards.iter().map(model).eq(images.clone());
    let wanted = failed.motion();
    let with_originals = |board: &Position| {
        board.queens().iter().fold(wanted.position(board), |image, &queen| image.with(queen))
    };

    let made = Motion::ALL.into_iter().find(|motion| always(&|board| motion.position(board)));
    let id = match (failed, made) {
        (_, None) if always(&with_originals) => "keeps-originals",
        (_, None) => return Ok(None),
        (_, Some(made)) if made == wanted => return Ok(None),
        (_, Some(Stay)) => "moves-nothing",
        (SymmetryCase::Rotate(_), Some(made)) if Motion::TURNS.contains(&made) => "wrong-turn",
        (SymmetryCase::Rotate(_), _) => "mirrors-for-a-turn",
        _ => "wrong-mirror",
    };
    Ok(Some(Finding::new(id, &calls[0]).detailed(made.map_or("", Motion::name))))
}

fn of_fundamental(examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    // Each in a process of its own, so that state kept between calls cannot blur the pattern.
    let (mut lists, mut witness) = (Vec::new(), None);
    for size in SIZES {
        if examiner.has_hung() {
            return Ok(None);
        }
        let outcome = examiner.alone(&SymmetryCase::Fundamental(size))?;
        let list = outcome.answer().and_then(|answer| answer.read().list(Position::read));
        let is_sound = |board: &Position| board.size() == size && board.is_solution();
        let Some(list) = list.filter(|list| list.iter().all(is_sound)) else { return Ok(None) };
        witness = witness.or((!outcome.is_right()).then_some(SymmetryCase::Fundamental(size)));
        lists.push((size, list));
    }
    // Whether every family under these motions has a fitting number of its members in the list.
    let each = |motions: &[Motion], fits: fn(usize, usize) -> bool| {
        lists.iter().all(|(size, list)| {
            families_of(*size, motions).iter().all(|family| {
                fits(list.iter().filter(|board| family.contains(board)).count(), family.len())
            })
        })
    };
    let once = |kept, _| kept == 1;
    let id = if each(&[Stay], once) {
        "keeps-everything"
    } else if each(&[Stay, LeftToRight], once) {
        "mirror-only"
    } else if each(&Motion::TURNS, once) {
        "turns-only"
    } else if each(&Motion::ALL, |kept, _| kept == 0) {
        "keeps-nothing"
    } else if each(&Motion::ALL, |kept, members| kept == usize::from(members == 8)) {
        "drops-small-families"
    } else if each(&Motion::ALL, |kept, _| kept > 0) && each(&[Stay], |kept, _| kept <= 1) {
        "some-left-out"
    } else {
        return Ok(None);
    };
    Ok(witness.map(|witness| Finding::new(id, &witness)))
}
