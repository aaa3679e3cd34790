//! A board as SVG, for the book, the report and the replay alike.
//!
//! A square is one unit wide, and the board's corner is at the origin. These parts go inside an
//! element of the class `board`, which [`STYLE`] paints.

use crate::board::Square;
use crate::drawing::Drawing;

pub const STYLE: &str = include_str!("board.css");
/// The outline of a queen on the square at the origin.
pub const CROWN: &str = "M.25.69.14.3.34.5.38.19.5.47.62.19.66.5.86.3.75.69zM.25.75h.5v.09h-.5z";

pub fn squares(size: usize) -> String {
    let dark = Square::all(size).filter(|square| (square.row + square.col) % 2 == 1);
    let dark: String = dark.map(|Square { row, col }| format!("M{col} {row}h1v1h-1z")).collect();
    format!(
        r#"<rect class="light" width="{size}" height="{size}"/><path class="dark" d="{dark}"/>"#
    )
}

/// The room that [`numbers`] need above the board and to its left.
pub fn margin(size: usize) -> f64 {
    size.max(12) as f64 / 20.0
}

/// The numbers of the rows and columns. A large board has only some.
pub fn numbers(size: usize) -> String {
    let (at, height) = (-margin(size) / 2.0, margin(size) * 0.57);
    let number =
        |n| format!(r#"<text x="{n}.5" y="{at}">{n}</text><text x="{at}" y="{n}.5">{n}</text>"#);
    let numbers: String = (0..size).step_by(size.div_ceil(20).max(1)).map(number).collect();
    format!(r#"<g class="numbers" font-size="{height:.2}">{numbers}</g>"#)
}

/// The `viewBox` of a board with its numbers.
pub fn view_box(size: usize) -> String {
    let (start, side) = (-margin(size), size as f64 + margin(size) + 0.1);
    format!("{start} {start} {side:.2} {side:.2}")
}

pub fn queen(Square { row, col }: Square, class: &str) -> String {
    format!(r#"<path class="queen {class}" transform="translate({col} {row})" d="{CROWN}"/>"#)
}

/// All that stands on the squares of a drawing.
pub fn pieces(Drawing { position, focus, attacker, blocked }: &Drawing) -> String {
    let mut svg = String::new();
    for Square { row, col } in blocked {
        svg += &format!(r#"<path class="blocked" d="M{col}.06 {row}.06h.88v.88h-.88z"/>"#);
    }
    if let Some(Square { row, col }) = focus {
        svg += &format!(
            r#"<g transform="translate({col} {row})"><rect class="focus" width="1" height="1"/>"#
        );
        svg += r#"<path class="brackets" d="M.27.05H.05v.9h.22M.73.05h.22v.9H.73"/></g>"#;
        if let Some(from) = attacker {
            svg += &format!(
                r#"<path class="ray" d="M{}.5 {}.5L{col}.5 {row}.5"/>"#,
                from.col, from.row
            );
        }
    }
    let class = |square| if *attacker == Some(square) { "attacker" } else { "" };
    svg.extend(position.queens().iter().map(|&square| queen(square, class(square))));
    svg
}
