//! A drawing as a picture.

use askama::Template;
use queens_checks::board::Square;
use queens_checks::drawing::Drawing;

/// In the picture a square is one unit wide, and the board's corner is at the origin.
#[derive(Template)]
#[template(path = "board.html", whitespace = "minimize")]
pub struct Board<'a> {
    pub drawing: &'a Drawing,
}

impl Board<'_> {
    fn size(&self) -> usize {
        self.drawing.position.size()
    }

    fn dark_squares(&self) -> impl Iterator<Item = Square> {
        Square::all(self.size()).filter(|square| (square.row + square.col) % 2 == 1)
    }

    /// The picture in words, for those who do not see it.
    fn description(&self) -> String {
        let queens: Vec<String> =
            self.drawing.position.queens().iter().map(Square::to_string).collect();
        let holds = if queens.is_empty() { "none".into() } else { queens.join(", ") };
        format!("A board of size {}. Queens: {holds}.", self.size())
    }
}
