//! One way to read an output, and how much sense it makes.

use queens_checks::board::Position;

pub const SIZE: usize = 8;
/// The sizes that are told apart from no board at all.
pub const SIZES: std::ops::RangeInclusive<usize> = 4..=16;

/// The boards of one output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FoundBoards {
    pub boards: Vec<Position>,
    /// The height of the first run of rows that makes no whole boards.
    pub ragged: Option<usize>,
    pub style: Style,
    /// Whether some cell or row was taken for a label or a border, and left out.
    pub(super) is_trimmed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// Numbers that say where the queens are.
    #[default]
    List,
    /// Several rows on one line.
    Unbroken,
    Symbols,
    Matrix,
}

/// How much sense a reading makes, with what matters most first.
#[derive(PartialEq, PartialOrd)]
pub struct Sense {
    /// Its boards are whole, and all solutions.
    is_right: bool,
    is_plainly_of_eight: bool,
    queens_in_solutions: usize,
    is_drawn: bool,
    /// The rows that have one queen, less the others.
    single_queens: isize,
    is_whole: bool,
    style: Style,
}

impl FoundBoards {
    pub(super) fn sense(&self) -> Option<Sense> {
        let filled = || self.boards.iter().filter(|board| !board.queens().is_empty());
        let solutions = filled().filter(|board| board.is_solution()).count();
        let is_right = self.ragged.is_none() && solutions > 0 && solutions == filled().count();
        let size = self.boards.first().map_or(SIZE, Position::size);
        let rows =
            filled().flat_map(|board| board.queens().chunk_by(|one, next| one.row == next.row));
        let is_like_a_board =
            !self.boards.is_empty() || self.ragged.is_some_and(|height| height > SIZE / 2);
        (is_right || size == SIZE && is_like_a_board).then(|| Sense {
            is_right,
            is_plainly_of_eight: is_right && size == SIZE && !self.is_trimmed,
            queens_in_solutions: solutions * size,
            is_drawn: self.style != Style::List && filled().next().is_some()
                || self.style == Style::Matrix,
            is_whole: self.ragged.is_none(),
            single_queens: 2 * rows.filter(|row| row.len() == 1).count().cast_signed()
                - (filled().count() * size).cast_signed(),
            style: self.style,
        })
    }
}

/// A run in pieces of `length`. Labels at its start, and then at its end, may look like part of it.
pub fn pieces<T>(run: &[T], length: usize, is_usual_size: bool) -> std::slice::ChunksExact<'_, T> {
    let kept = match run.len() % length {
        _ if !is_usual_size && run.len() != length => &[],
        0 => run,
        1 => &run[1..],
        2 => &run[1..run.len() - 1],
        _ => &[],
    };
    kept.chunks_exact(length)
}
