//! Drawing in SVG. Each figure lies on a card of its own, so it reads the same in every theme.

use queens_checks::board::{Position, Square};
use queens_checks::svg;

pub struct Figure {
    /// What the figure shows, for a reader who cannot see it.
    pub description: String,
    pub svg: String,
}

/// On a phone, a figure of this width shrinks its smallest text to 11 pixels.
const WIDEST: i32 = 480;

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

    /// Parts of a board, which are drawn in squares one unit wide.
    fn on_grid(&mut self, Grid { corner: (x, y), cell }: Grid, parts: &str) {
        self.0.push(format!(
            r#"<g class="board" transform="translate({x} {y}) scale({cell})">{parts}</g>"#
        ));
    }

    pub fn queen(&mut self, (x, y): Point, cell: i32) {
        let grid = Grid { corner: (x - cell / 2, y - cell / 2), cell };
        self.on_grid(grid, &svg::queen(Square::new(0, 0), ""));
    }

    pub fn queens(&mut self, grid: Grid, position: &Position) {
        position.queens().iter().for_each(|&queen| self.queen(grid.centre(queen), grid.cell));
    }

    pub fn square(&mut self, grid: Grid, shade: &str) {
        self.on_grid(grid, &format!(r#"<rect class="{shade}" width="1" height="1"/>"#));
    }

    /// An empty chessboard with an outline of this class.
    pub fn squares(&mut self, grid: Grid, size: usize, outline: &str) {
        self.on_grid(grid, &svg::squares(size));
        self.rect(outline, grid.corner, (grid.cell * size as i32, grid.cell * size as i32));
    }

    /// An empty chessboard with its rows and columns numbered. It needs a margin of 60.
    pub fn board(&mut self, grid: Grid, size: usize) {
        self.on_grid(grid, &(svg::squares(size) + &svg::numbers(size)));
        let ((left, top), (right, bottom)) = (grid.corner, grid.end(size));
        self.text("quiet small", ((left + right) / 2, top - 16 - grid.cell / 2), "col");
        self.text("quiet small", (left - 40, (top + bottom) / 2), "row");
    }

    pub fn finish(self, (width, height): Point, description: String) -> Figure {
        assert!(width <= WIDEST, "{width} is too wide for a phone: {description}");
        let svg = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
            ),
            format!("<style>\n{}{}</style>", svg::STYLE, include_str!("style.css")),
            format!(r#"<rect class="card" width="{width}" height="{height}" rx="8"/>"#),
            self.0.join("\n"),
            "</svg>\n".into(),
        ];
        Figure { description, svg: svg.join("\n") }
    }
}
