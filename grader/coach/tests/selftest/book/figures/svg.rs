//! Drawing in SVG. Each figure lies on a card of its own, so it reads the same in every theme.

use queens_checks::board::{Position, Square};

use super::Figure;

/// A crown, 100 units across, centred on the origin.
const CROWN: &str = "M-26 16L-35-20-17-3 0-32 17-3 35-20 26 16ZM-26 21H26V31H-26Z";

pub type Point = (i32, i32);

#[derive(Default)]
pub struct Canvas(Vec<String>);

/// Where a board lies: its top left corner, and the side of one square.
#[derive(Clone, Copy)]
pub struct Grid {
    pub corner: Point,
    pub cell: i32,
}

impl Grid {
    pub fn corner_of(self, square: Square) -> Point {
        let (x, y) = self.corner;
        (x + square.col as i32 * self.cell, y + square.row as i32 * self.cell)
    }

    pub fn centre(self, square: Square) -> Point {
        let (x, y) = self.corner_of(square);
        (x + self.cell / 2, y + self.cell / 2)
    }

    /// The bottom right corner of a board of this size.
    pub fn end(self, size: usize) -> Point {
        self.corner_of(Square::new(size, size))
    }
}

impl Canvas {
    pub fn rect(&mut self, class: &str, (x, y): Point, (width, height): Point) {
        self.0.push(format!(
            r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#
        ));
    }

    pub fn line(&mut self, class: &str, (x1, y1): Point, (x2, y2): Point) {
        self.0.push(format!(r#"<line class="{class}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#));
    }

    /// Text whose middle is at this height.
    pub fn text(&mut self, class: &str, (x, y): Point, text: impl ToString) {
        let text = text.to_string().replace('&', "&amp;").replace('<', "&lt;");
        self.0.push(format!(r#"<text class="{class}" x="{x}" y="{y}" dy=".35em">{text}</text>"#));
    }

    pub fn cross(&mut self, (x, y): Point) {
        self.line("attack", (x - 7, y - 7), (x + 7, y + 7));
        self.line("attack", (x - 7, y + 7), (x + 7, y - 7));
    }

    pub fn queen(&mut self, (x, y): Point, width: i32) {
        let transform = format!("translate({x} {y}) scale({})", f64::from(width) / 100.0);
        self.0.push(format!(r#"<path class="queen" transform="{transform}" d="{CROWN}"/>"#));
    }

    pub fn queens(&mut self, grid: Grid, position: &Position) {
        position.queens().iter().for_each(|&queen| self.queen(grid.centre(queen), grid.cell));
    }

    /// An empty chessboard with an outline of this class.
    pub fn squares(&mut self, grid: Grid, size: usize, outline: &str) {
        let side = grid.cell * size as i32;
        self.rect("light", grid.corner, (side, side));
        for square in Square::all(size).filter(|square| (square.row + square.col) % 2 == 1) {
            self.rect("dark", grid.corner_of(square), (grid.cell, grid.cell));
        }
        self.rect(outline, grid.corner, (side, side));
    }

    /// An empty chessboard with its rows and columns numbered. It needs a margin of 60.
    pub fn board(&mut self, grid: Grid, size: usize) {
        self.squares(grid, size, "edge");
        let ((left, top), (right, bottom)) = (grid.corner, grid.end(size));
        for index in 0..size {
            let (x, y) = grid.centre(Square::new(index, index));
            self.text("quiet", (x, top - 14), index);
            self.text("quiet", (left - 14, y), index);
        }
        self.text("quiet small", ((left + right) / 2, top - 36), "col");
        self.text("quiet small", (left - 39, (top + bottom) / 2), "row");
    }

    pub fn finish(self, (width, height): Point, description: String) -> Figure {
        let svg = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
            ),
            format!("<style>\n{}</style>", include_str!("style.css")),
            format!(r#"<rect class="card" width="{width}" height="{height}" rx="8"/>"#),
            self.0.join("\n"),
            "</svg>\n".into(),
        ];
        Figure { description, svg: svg.join("\n") }
    }
}
