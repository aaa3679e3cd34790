//! Figures of one board.

use queens_checks::board::{Line, Position, Square, listed};
use queens_checks::search::first_solution;

use super::canvas::{Canvas, Figure, Grid};

const GRID: Grid = Grid { corner: (60, 60), cell: 40 };
const MARGIN: i32 = 28;

/// The first solution that holds the given queens.
pub fn solution(given: &Position) -> Figure {
    let solution = first_solution(given).expect("a solution to draw");
    let mut canvas = Canvas::default();
    canvas.board(GRID, solution.size());
    canvas.queens(GRID, &solution);
    let (right, bottom) = GRID.end(solution.size());
    let description = format!("A solution, with queens on {}", listed(solution.queens()));
    canvas.finish((right + MARGIN, bottom + MARGIN), description)
}

/// The squares' numbers, on the board and along a flat array.
pub fn numbering(position: &Position) -> Figure {
    let size = position.size();
    let strip_cell = 26;
    let width = strip_cell * (size * size) as i32 + 2 * MARGIN;
    let grid = Grid { corner: ((width - 48 * size as i32) / 2, 60), cell: 48 };
    let strip = Grid { corner: (MARGIN, grid.end(size).1 + 56), cell: strip_cell };
    let mut canvas = Canvas::default();
    canvas.board(grid, size);
    for (index, square) in Square::all(size).enumerate() {
        let slot = Square::new(0, index);
        let shade = if (square.row + square.col) % 2 == 1 { "dark" } else { "light" };
        canvas.square(Grid { corner: strip.corner_of(slot), ..strip }, shade);
        let ((x, y), (left, top)) = (strip.centre(slot), grid.corner_of(square));
        canvas.text("small", (x, y + 27), index);
        canvas.text("small start", (left + 3, top + 10), index);
        if position.has_queen(square) {
            canvas.queen((left + 28, top + 29), 36);
            canvas.queen((x, y), strip.cell);
        }
    }
    for row in 0..size {
        let ((x, y), length) =
            (strip.corner_of(Square::new(0, row * size)), strip.cell * size as i32);
        canvas.rect("edge", (x, y), (length, strip.cell));
        canvas.text("quiet", (x + length / 2, y - 14), format!("row {row}"));
    }
    let description = format!(
        "A board of size {size} with its squares numbered in reading order, and below it the same \
         squares in one line, row after row"
    );
    canvas.finish((width, strip.corner.1 + 64), description)
}

/// The four lines through each queen, with their names where they meet the edge.
pub fn attacks(position: &Position) -> Figure {
    let size = position.size();
    let (right, bottom) = GRID.end(size);
    let mut canvas = Canvas::default();
    canvas.board(GRID, size);
    for (&queen, line) in position.queens().iter().flat_map(|q| Line::ALL.map(|line| (q, line))) {
        let along: Vec<Square> = Square::all(size)
            .filter(|&square| line.through(square) == line.through(queen))
            .collect();
        let ends = [along[0], along[along.len() - 1]].map(|end| GRID.centre(end));
        canvas.line("attack faint", ends[0], ends[1]);
        let (x, y) = ends[0].max(ends[1]);
        match line {
            Line::Column => canvas.text("", (x, bottom + 18), "its column"),
            Line::Row => canvas.text("start", (right + 12, y), "its row"),
            Line::Rising => canvas.text("start", (right + 12, y), "rising"),
            Line::Falling => canvas.text("start", (right + 12, y), "falling"),
        }
    }
    for square in Square::all(size) {
        if position.attacker(square).is_some_and(|queen| queen != square) {
            canvas.cross(GRID.centre(square));
        }
    }
    canvas.queens(GRID, position);
    let description = format!(
        "A queen on {}, with a cross on every square of its row, its column and both its diagonals",
        listed(position.queens())
    );
    canvas.finish((right + 84, bottom + 44), description)
}

/// A board beside its text, with the spaces and newlines made visible.
pub fn matrix(position: &Position) -> Figure {
    let size = position.size();
    let (right, bottom) = GRID.end(size);
    let (left, pitch) = (right + 84, 26);
    let mut canvas = Canvas::default();
    canvas.board(GRID, size);
    canvas.queens(GRID, position);
    canvas.text("quiet large", (right + 38, (GRID.corner.1 + bottom) / 2), "→");
    for square in Square::all(size) {
        let (x, y) = (left + 2 * pitch * square.col as i32, GRID.centre(square).1);
        canvas.text("code large", (x, y), u8::from(position.has_queen(square)));
        let after = if square.col + 1 < size { "·" } else { "\\n" };
        canvas.text("code bad", (x + pitch, y), after);
    }
    canvas.text("quiet small start", (left - 8, GRID.corner.1 - 14), "each dot is one space");
    let description = format!(
        "A board with queens on {}, beside its matrix with the spaces and newlines marked",
        listed(position.queens())
    );
    canvas.finish((left + 2 * pitch * size as i32 + MARGIN, bottom + MARGIN), description)
}
