//! A drawing as a picture.

use askama::Template;
use queens_checks::board::Square;
use queens_checks::drawing::Drawing;

/// In the picture a square is one unit wide, and the board's corner is at the origin.
#[derive(Template)]
#[template(path = "board.html", whitespace = "minimize")]
pub struct Board {
    pub drawing: Drawing,
}

impl Board {
    fn size(&self) -> usize {
        self.drawing.position.size()
    }

    fn dark_squares(&self) -> impl Iterator<Item = Square> {
        Square::all(self.size()).filter(|square| (square.row + square.col) % 2 == 1)
    }

    /// The picture in words, for those who do not see it.
    fn description(&self) -> String {
        let mut text = format!("A board of size {}.", self.size());
        let Drawing { position, blocked, .. } = &self.drawing;
        for (name, squares) in [("Queens", position.queens()), ("Blocked", blocked)] {
            if !squares.is_empty() {
                let squares: Vec<String> = squares.iter().map(Square::to_string).collect();
                text += &format!(" {name}: {}.", squares.join(", "));
            }
        }
        text
    }
}
