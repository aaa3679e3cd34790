//! Squares, lines of attack and positions, as the judge sees them.

use std::fmt;

use queens_runner::{Question, Reader};

/// A square, counted from 0 from the top left. Squares sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    pub row: usize,
    pub col: usize,
}

/// `(0, 1), (2, 3)`.
pub fn listed<'a>(squares: impl IntoIterator<Item = &'a Square>) -> String {
    squares.into_iter().map(Square::to_string).collect::<Vec<_>>().join(", ")
}

/// A row, a column or a diagonal. Two queens attack each other when they share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Row,
    Column,
    /// The diagonal that rises to the right.
    Rising,
    /// The diagonal that falls to the right.
    Falling,
}

impl Line {
    pub const ALL: [Line; 4] = [Line::Row, Line::Column, Line::Rising, Line::Falling];

    /// Numbers the lines of this kind, so that squares on one line get one number.
    pub fn through(self, square: Square) -> isize {
        let (row, col) = (square.row as isize, square.col as isize);
        match self {
            Line::Row => row,
            Line::Column => col,
            Line::Rising => row.wrapping_add(col),
            Line::Falling => row.wrapping_sub(col),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Line::Row => "row",
            Line::Column => "column",
            Line::Rising => "rising diagonal (/)",
            Line::Falling => "falling diagonal (\\)",
        }
    }
}

impl Square {
    pub const fn new(row: usize, col: usize) -> Square {
        Square { row, col }
    }

    /// Every square of a board, row by row.
    pub fn all(size: usize) -> impl Iterator<Item = Square> {
        (0..size).flat_map(move |row| (0..size).map(move |col| Square { row, col }))
    }

    /// A line that holds both squares. A square shares its row with itself.
    pub fn line_to(self, other: Square) -> Option<Line> {
        Line::ALL.into_iter().find(|line| line.through(self) == line.through(other))
    }

    /// How many king's moves apart the squares are.
    pub fn distance(self, other: Square) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// Whether this square is strictly between two others on their common line.
    pub fn is_between(self, from: Square, to: Square) -> bool {
        let length = from.distance(to);
        from.line_to(to).is_some_and(|line| line.through(self) == line.through(from))
            && self.distance(from) < length
            && self.distance(to) < length
    }

    pub fn transposed(self) -> Square {
        Square { row: self.col, col: self.row }
    }
}

impl From<(usize, usize)> for Square {
    fn from((row, col): (usize, usize)) -> Square {
        Square { row, col }
    }
}

impl From<Square> for (usize, usize) {
    fn from(square: Square) -> (usize, usize) {
        (square.row, square.col)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// A board with any set of queens on it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    size: usize,
    queens: Vec<Square>,
}

impl Position {
    pub fn new(size: usize, queens: impl IntoIterator<Item = Square>) -> Position {
        let mut queens: Vec<Square> = queens.into_iter().collect();
        queens.sort_unstable();
        queens.dedup();
        Position { size, queens }
    }

    pub fn empty(size: usize) -> Position {
        Position { size, queens: Vec::new() }
    }

    /// A position from `(row, col)` pairs.
    pub fn of(size: usize, queens: &[(usize, usize)]) -> Position {
        Position::new(size, queens.iter().map(|&(row, col)| Square { row, col }))
    }

    /// The next board of an answer.
    pub fn read(reader: &mut Reader) -> Option<Position> {
        Some(Position::new(reader.index()?, reader.pairs()?))
    }

    /// A call that takes this board.
    pub fn question(&self, call: &'static str) -> Question {
        Question::new(call).number(self.size).pairs(&self.queens)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The queens, row by row.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub fn has_queen(&self, square: Square) -> bool {
        self.queens.binary_search(&square).is_ok()
    }

    pub fn with(&self, queen: Square) -> Position {
        Position::new(self.size, self.queens.iter().copied().chain([queen]))
    }

    pub fn without(&self, queen: Square) -> Position {
        Position::new(self.size, self.queens.iter().copied().filter(|&other| other != queen))
    }

    /// The position with every queen moved by `motion`.
    pub fn map(&self, motion: impl Fn(Square) -> Square) -> Position {
        Position::new(self.size, self.queens.iter().copied().map(motion))
    }

    /// Whether every queen of `other` stands here too.
    pub fn holds(&self, other: &Position) -> bool {
        other.queens.iter().all(|&queen| self.has_queen(queen))
    }

    /// The nearest queen that attacks the square or stands on it.
    pub fn attacker(&self, square: Square) -> Option<Square> {
        let attackers = self.queens.iter().copied().filter(|queen| queen.line_to(square).is_some());
        attackers.min_by_key(|queen| queen.distance(square))
    }

    /// Two queens that attack each other.
    pub fn clash(&self) -> Option<(Square, Square)> {
        self.queens.iter().enumerate().find_map(|(index, &later)| {
            let earlier = self.queens[..index].iter().find(|queen| queen.line_to(later).is_some());
            earlier.map(|&earlier| (earlier, later))
        })
    }

    pub fn is_solution(&self) -> bool {
        self.queens.len() == self.size
            && self.queens.iter().all(|queen| queen.row < self.size && queen.col < self.size)
            && self.clash().is_none()
    }
}
