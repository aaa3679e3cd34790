//! A board with its blocked squares, the square in question and the line of attack marked.

use crate::board::{Line, Position, Square};

/// With three characters to a square, a larger board would not fit a terminal of 80 columns.
const LARGEST_ROOMY: usize = 23;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Drawing {
    pub position: Position,
    /// The square in question.
    pub focus: Option<Square>,
    /// The queen that attacks it.
    pub attacker: Option<Square>,
    /// The squares that no queen may stand on.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub blocked: Vec<Square>,
}

/// What a square of a drawing holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Queen,
    Blocked,
    /// Between the attacker and the square in question.
    Ray(Line),
}

impl Drawing {
    pub fn plain(position: &Position) -> Drawing {
        Drawing { position: position.clone(), focus: None, attacker: None, blocked: Vec::new() }
    }

    /// The board with one square marked.
    pub fn marking(position: &Position, square: Square) -> Drawing {
        Drawing { focus: Some(square), ..Drawing::plain(position) }
    }

    /// The board with one square marked, and the nearest other queen that attacks it.
    pub fn attack_on(position: &Position, square: Square) -> Drawing {
        let attacker = position.without(square).attacker(square);
        Drawing { attacker, ..Drawing::marking(position, square) }
    }

    /// A board without queens, with these squares blocked.
    pub fn blocking(size: usize, blocked: &[Square]) -> Drawing {
        Drawing { blocked: blocked.to_vec(), ..Drawing::plain(&Position::empty(size)) }
    }

    /// Whether there is nothing on the board to see.
    pub fn is_bare(&self) -> bool {
        self.position.queens().is_empty() && self.focus.is_none() && self.blocked.is_empty()
    }

    pub fn cell(&self, square: Square) -> Cell {
        match self.attacker.zip(self.focus) {
            _ if self.position.has_queen(square) => Cell::Queen,
            _ if self.blocked.contains(&square) => Cell::Blocked,
            Some((from, to)) if square.is_between(from, to) => {
                from.line_to(to).map_or(Cell::Empty, Cell::Ray)
            }
            _ => Cell::Empty,
        }
    }

    /// The drawing in ASCII, with row and column numbers. The square in question is in brackets.
    pub fn lines(&self) -> Vec<String> {
        let size = self.position.size();
        let width = if size <= LARGEST_ROOMY { 3 } else { 2 };
        // Narrow columns leave room for only every other number.
        let numbers: String = match width {
            3 => (0..size).map(|col| format!("{col:>2} ")).collect(),
            _ => (0..size).step_by(2).map(|col| format!("{col:>2}  ")).collect(),
        };
        let rows = (0..size).map(|row| {
            let cell = |col| self.cell_text(Square { row, col })[..width].to_owned();
            format!("{row:>2} {}", (0..size).map(cell).collect::<String>())
        });
        let key = (!self.blocked.is_empty()).then(|| "    # is a blocked square".into());
        let lines = [format!("   {numbers}")].into_iter().chain(rows).chain(key);
        lines.map(|line| line.trim_end().to_owned()).collect()
    }

    fn cell_text(&self, square: Square) -> String {
        let glyph = match self.cell(square) {
            Cell::Empty => '.',
            Cell::Queen => 'Q',
            Cell::Blocked => '#',
            Cell::Ray(Line::Row) => '-',
            Cell::Ray(Line::Column) => '|',
            Cell::Ray(Line::Rising) => '/',
            Cell::Ray(Line::Falling) => '\\',
        };
        if self.focus == Some(square) { format!("[{glyph}]") } else { format!(" {glyph} ") }
    }
}
