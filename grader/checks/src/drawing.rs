//! A board with the square in question and the line of attack marked.

use crate::board::{Line, Position, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Drawing {
    pub position: Position,
    /// The square in question.
    pub focus: Option<Square>,
    /// The queen that attacks it.
    pub attacker: Option<Square>,
}

/// What a square of a drawing holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Queen,
    /// Between the attacker and the square in question.
    Ray(Line),
}

impl Drawing {
    pub fn plain(position: &Position) -> Drawing {
        Drawing { position: position.clone(), focus: None, attacker: None }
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

    pub fn cell(&self, square: Square) -> Cell {
        match self.attacker.zip(self.focus) {
            _ if self.position.has_queen(square) => Cell::Queen,
            Some((from, to)) if square.is_between(from, to) => {
                from.line_to(to).map_or(Cell::Empty, Cell::Ray)
            }
            _ => Cell::Empty,
        }
    }

    /// The drawing in ASCII, with row and column numbers. The square in question is in brackets.
    pub fn lines(&self) -> Vec<String> {
        let size = self.position.size();
        let numbers: String = (0..size).map(|col| format!("{col:>2} ")).collect();
        let rows = (0..size).map(|row| {
            let cells: String = (0..size).map(|col| self.cell_text(Square { row, col })).collect();
            format!("{row:>2} {cells}")
        });
        let lines = [format!("   {numbers}")].into_iter().chain(rows);
        lines.map(|line| line.trim_end().to_owned()).collect()
    }

    fn cell_text(&self, square: Square) -> String {
        let glyph = match self.cell(square) {
            Cell::Empty => '.',
            Cell::Queen => 'Q',
            Cell::Ray(Line::Row) => '-',
            Cell::Ray(Line::Column) => '|',
            Cell::Ray(Line::Rising) => '/',
            Cell::Ray(Line::Falling) => '\\',
        };
        if self.focus == Some(square) { format!("[{glyph}]") } else { format!(" {glyph} ") }
    }
}
