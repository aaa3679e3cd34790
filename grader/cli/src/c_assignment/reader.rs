//! Finding the boards in whatever a program printed.
//!
//! It is generous about how a board looks, and never picks among boards: every row that is drawn
//! like the others counts.

use std::collections::BTreeMap;

use queens_checks::board::{Position, Square};

use super::board_line::{self, BoardLine, QUEENS, SIZE};

/// The boards of one output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FoundBoards {
    pub boards: Vec<Position>,
    /// The height of the first run of rows that makes no whole boards.
    pub ragged: Option<usize>,
    /// Whether the boards are drawn in `1` and `0`.
    pub is_in_digits: bool,
}

/// A row, and the number of its line.
type Placed<'a> = (usize, BoardLine<'a>);

pub fn read(output: &str) -> FoundBoards {
    let text = console::strip_ansi_codes(output);
    let lines = text.lines().flat_map(|line| line.split('\r')).enumerate();
    let mut rows: Vec<Placed> =
        lines.filter_map(|(number, line)| Some((number, BoardLine::in_line(line)?))).collect();
    let legend = legend(&rows);
    rows.retain(|(_, row)| row.cells.iter().all(|cell| legend.contains(cell)));
    // A `0` that starts row after row is no row's number, but the first cell of a wider board.
    rows.dedup_by(|(line, row), (before, other)| {
        let is_a_cell = row.label.is_some_and(|label| legend.contains(&label));
        is_a_cell && row.label == other.label && *line <= *before + SIZE
    });

    // A line of debugging or a border can look like a row. It is one, unless the boards are
    // whole and right without it.
    let bare: Vec<Placed> = rows.iter().copied().filter(|(_, row)| row.label.is_none()).collect();
    let choices = [without_rules(&rows), without_rules(&bare), bare];
    let is_right = |reading: &FoundBoards| {
        let mut filled =
            reading.boards.iter().filter(|board| !board.queens().is_empty()).peekable();
        reading.ragged.is_none() && filled.peek().is_some() && filled.all(Position::is_solution)
    };
    let whole = assemble(&rows, legend);
    if is_right(&whole) {
        return whole;
    }
    choices.iter().map(|rows| assemble(rows, legend)).find(is_right).unwrap_or(whole)
}

/// The symbols for a queen and for an empty square: the pair that most rows are drawn in.
fn legend<'a>(rows: &[Placed<'a>]) -> [&'a str; 2] {
    let rank = |symbol| QUEENS.iter().position(|&queen| queen == symbol).unwrap_or(QUEENS.len());
    let mut votes: BTreeMap<[&str; 2], usize> = BTreeMap::new();
    for (_, row) in rows {
        if let [(_, rare), (_, common)] = board_line::symbols(&row.cells)[..] {
            let pair = if rank(common) < rank(rare) { [common, rare] } else { [rare, common] };
            *votes.entry(pair).or_default() += 1;
        }
    }
    let winner = votes.into_iter().max_by_key(|&(_, count)| count);
    winner.map_or(["1", "0"], |(pair, _)| pair)
}

/// Leaves out the borders above and below boards. More such rows together are an empty board's.
fn without_rules<'a>(rows: &[Placed<'a>]) -> Vec<Placed<'a>> {
    let runs = rows.chunk_by(|(_, one), (_, next)| one.is_like_a_rule() == next.is_like_a_rule());
    runs.filter(|run| !run[0].1.is_like_a_rule() || run.len() >= SIZE).flatten().copied().collect()
}

fn assemble(rows: &[Placed], legend: [&str; 2]) -> FoundBoards {
    let board = |rows: &[Placed]| {
        let has_queen = |square: &Square| rows[square.row].1.cells[square.col] == legend[0];
        Position::new(SIZE, Square::all(SIZE).filter(has_queen))
    };
    // A run of one is a row of a board that has other lines between its rows.
    let runs = rows.chunk_by(|(line, _), (next, _)| line + 1 == *next).map(<[_]>::len);
    let mut heights = runs.filter(|&height| height > 1).chain([rows.len() % SIZE]);
    FoundBoards {
        boards: rows.chunks_exact(SIZE).map(board).collect(),
        ragged: heights.find(|height| height % SIZE != 0),
        is_in_digits: legend == ["1", "0"],
    }
}
