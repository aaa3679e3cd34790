//! A right solver that is hard to record: it works on copies, through a helper method and a field.
//! Its text is awkward too: größe ♛ </script><script>throw 1</script> /* trace */

use step1_board::Board;
use step2_is_safe::is_safe;

const fn next(row: usize) -> usize {
    return row + 1;
}

macro_rules! constant {
    ($name:ident) => {
        const fn $name() -> usize {
            return 0;
        }
    };
}
constant!(first);

fn each<T, F: Fn(usize) -> Option<T>>(count: usize, attempt: F) -> Option<T> {
    (0..count).find_map(attempt)
}

fn nothing() {}

fn keep(mut board: &mut Board, found: Board) -> bool {
    #![allow(unused_mut)]
    let moved = board;
    *moved = found;
    true
}

fn extend(board: &Board, größe: usize) -> Option<Board> {
    if größe == board.size() {
        return Some(board.clone());
    }
    each(board.size(), |col| match is_safe(board, größe, col) {
        false => return None,
        true if größe == 0 => {
            let mut copy = board.clone();
            copy.squares[col] = true;
            extend(&copy, next(größe))
        }
        true => extend(&board.with(größe, col), next(größe)),
    })
}

pub fn solve(board: &mut Board) -> bool {
    let pointer: fn() = nothing;
    pointer();
    extend(board, first()).is_some_and(|found| keep(board, found))
}
