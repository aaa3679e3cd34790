//! Figures of families of solutions, and of bitmasks.

use queens_checks::board::{Line, Position, Square, listed};
use queens_checks::motion::{self, Motion};
use queens_checks::search::{first_solution, solutions};

use super::canvas::{Canvas, Figure, Grid};

/// The first solution's four turns, and below each its mirror image.
pub fn family(given: &Position) -> Figure {
    let solution = first_solution(given).expect("a solution to draw");
    let turns = ["as it is", "1 turn", "2 turns", "3 turns"];
    let captions = turns.into_iter().chain(["mirrored"; 4]);
    let boards = Motion::ALL.iter().zip(captions);
    let boards =
        boards.map(|(motion, caption)| (motion.position(&solution), caption.into(), false));
    gallery(
        4,
        boards.collect(),
        "A solution in its four turns, and the mirror image of each".into(),
    )
}

/// The first solution of each family. A family of fewer than eight stands out.
pub fn families(given: &Position) -> Figure {
    let families = motion::families(&solutions(given), &Motion::ALL);
    let sizes: Vec<String> = families.iter().map(|family| family.len().to_string()).collect();
    let boards = families.iter().map(|family| {
        (family[0].clone(), format!("a family of {}", family.len()), family.len() < 8)
    });
    let description =
        format!("One solution from each family. Their sizes are {}", sizes.join(", "));
    gallery(3, boards.collect(), description)
}

/// Small boards in rows of `across`: each with its caption, and whether it stands out.
fn gallery(across: i32, boards: Vec<(Position, String, bool)>, description: String) -> Figure {
    let side = (456 / across - 16) / 8 * 8;
    let pitch = (side + 16, side + 46);
    let mut canvas = Canvas::default();
    for (index, (board, caption, stands_out)) in (0..).zip(&boards) {
        let corner = (16 + index % across * pitch.0, 24 + index / across * pitch.1);
        let grid = Grid { corner, cell: side / board.size() as i32 };
        let (right, bottom) = grid.end(board.size());
        let (outline, tone) = if *stands_out { ("edge solved", "good") } else { ("edge", "quiet") };
        canvas.squares(grid, board.size(), outline);
        canvas.queens(grid, board);
        canvas.text(tone, ((corner.0 + right) / 2, bottom + 18), caption);
    }
    canvas.finish(
        (16 + across * pitch.0, 24 + boards.len().div_ceil(across as usize) as i32 * pitch.1),
        description,
    )
}

/// Queens in the top rows, and the masks of the next row, with each bit under its column.
pub fn masks(position: &Position) -> Figure {
    let (size, row) = (position.size(), position.queens().len());
    let grid = Grid { corner: (110, 60), cell: 42 };
    let (right, bottom) = grid.end(size);
    let mut canvas = Canvas::default();
    canvas.board(grid, size);
    let names = [("cols", Line::Column), ("falling", Line::Falling), ("rising", Line::Rising)];
    let height = |index: usize| bottom + 26 + 28 * index as i32;
    for square in (0..size).map(|col| Square { row, col }) {
        let centre = grid.centre(square);
        for (index, (_, line)) in names.into_iter().enumerate() {
            let queen = position.queens().iter().find(|queen| queen.line_to(square) == Some(line));
            let tone = if queen.is_some() { "code bad" } else { "code quiet" };
            canvas.text(tone, (centre.0, height(index)), u8::from(queen.is_some()));
            if let Some(&queen) = queen {
                canvas.line("attack faint", grid.centre(queen), centre);
                canvas.cross(centre);
            }
        }
        let is_open = position.attacker(square).is_none();
        let tone = if is_open { "code good" } else { "code quiet" };
        canvas.text(tone, (centre.0, height(3) + 8), u8::from(is_open));
    }
    for (index, (name, _)) in names.into_iter().enumerate() {
        canvas.text("code end", (grid.corner.0 - 12, height(index)), name);
    }
    canvas.line("edge", (24, height(3) - 10), (right, height(3) - 10));
    canvas.text("code end", (grid.corner.0 - 12, height(3) + 8), "open");
    canvas.queens(grid, position);
    let description = format!(
        "Queens on {} attack squares of row {row}. Below the board, one mask for each kind of line \
         has a 1 under each attacked square, and the open squares are those with none",
        listed(position.queens())
    );
    canvas.finish((right + 28, height(3) + 34), description)
}
