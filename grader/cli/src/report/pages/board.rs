//! A drawing as a picture.

use askama::Template;
use queens_checks::board::Square;
use queens_checks::drawing::Drawing;
use queens_checks::svg;

#[derive(Template)]
#[template(path = "board.html", whitespace = "minimize")]
pub struct Board {
    pub drawing: Drawing,
}

impl Board {
    fn size(&self) -> usize {
        self.drawing.position.size()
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
