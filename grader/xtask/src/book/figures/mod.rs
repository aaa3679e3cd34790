//! The book's drawings, made from the same squares, lines and search as the checks.

mod boards;
mod calls;
mod canvas;
mod extras;
mod search;

use queens_checks::board::{Position, Square};

use self::canvas::Figure;

/// The figure for a marker's words: its kind, a size, and any queens, as in `attacks 8 3,4`.
pub fn draw(words: &[&str]) -> Figure {
    let [kind, size, queens @ ..] = words else { panic!("a figure needs a kind and a size") };
    let square = |word: &&str| {
        let (row, col) = word.split_once(',').expect("a queen is written ROW,COL");
        Square::new(row.parse().unwrap(), col.parse().unwrap())
    };
    let position = Position::new(size.parse().unwrap(), queens.iter().map(square));
    match *kind {
        "solution" => boards::solution(&position),
        "numbering" => boards::numbering(&position),
        "attacks" => boards::attacks(&position),
        "matrix" => boards::matrix(&position),
        "stack" => search::stack(&position),
        "given" => search::given(&position),
        "factorial" => calls::factorial(position.size()),
        "flips" => calls::flips(position.size()),
        "tree" => search::tree(&position),
        "family" => extras::family(&position),
        "families" => extras::families(&position),
        "masks" => extras::masks(&position),
        _ => panic!("no figure is called {kind}"),
    }
}
