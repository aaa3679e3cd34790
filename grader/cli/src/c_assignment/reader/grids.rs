//! Boards that are drawn: a symbol for each square.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use queens_checks::board::{Position, Square};

use super::reading::{FoundBoards, SIZE, SIZES, Style, pieces};

const WIDEST_CELL: usize = 8;
/// The symbols are learnt from so many different lines at each end of the output, and from so much of each.
const SAMPLE: usize = 400;
const LEGENDS_TRIED: usize = 10;
/// Where the characters begin that stand for whole words.
const FIRST_PRIVATE: u32 = 0xF_0000;

type Line = Vec<char>;

/// How a board is drawn.
struct Legend {
    gap: Line,
    /// Two on a chequered board.
    empties: Line,
    /// Several where the queens are numbered.
    queens: Line,
}

/// Cells with the legend's gap between them, and whether each is a queen.
struct Run {
    line: usize,
    cells: Vec<bool>,
}

/// The number of a line, and a row on it.
type Row<'a> = (usize, &'a [bool]);

pub(super) fn read(text: &str, offer: &mut impl FnMut(FoundBoards)) {
    let by_character = Vec::from_iter(text.lines().map(|line| Line::from_iter(line.chars())));
    "Q♛♕".chars().flat_map(|queen| by_offset(&by_character, queen)).for_each(&mut *offer);
    for lines in [by_character, by_word(text)] {
        for legend in legends(&lines) {
            let runs = legend.runs(&lines);
            let is_digits = legend.queens.iter().all(|&it| it == '1') && legend.empties == ['0'];
            let style = if is_digits { Style::Matrix } else { Style::Symbols };
            SIZES.for_each(|size| offer_layouts(&runs, size, style, offer));
        }
    }
}

/// Solutions whose empty squares are only colour or shading: a queen's column is how far in it stands.
fn by_offset(lines: &[Line], queen: char) -> Option<FoundBoards> {
    let offsets = |line: &Line| {
        let is_alone = |at: usize| {
            !line[at.saturating_sub(1)..]
                .iter()
                .take(3)
                .any(|it| *it != queen && it.is_ascii_alphabetic())
        };
        Vec::from_iter((0..line.len()).filter(|&at| line[at] == queen && is_alone(at)))
    };
    let rows = Vec::from_iter(lines.iter().map(offsets).filter(|row| !row.is_empty()));
    let board = |rows: &[Vec<usize>]| {
        let column = |offset| rows.iter().flatten().filter(|&&other| other < offset).count();
        let queens =
            rows.iter().enumerate().flat_map(|(row, it)| it.iter().map(move |&at| (row, at)));
        Some(Position::new(SIZE, queens.map(|(row, at)| Square::new(row, column(at)))))
            .filter(Position::is_solution)
    };
    let is_one_each = rows.iter().all(|row| row.len() == 1);
    let boards = is_one_each.then(|| rows.chunks(SIZE).map(board).collect::<Option<_>>())??;
    Some(FoundBoards { boards, ragged: None, style: Style::Symbols, is_trimmed: true })
}

/// The lines with one character for each word, so that cells of different widths line up.
fn by_word<'a>(text: &'a str) -> Vec<Line> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    text.split_whitespace().for_each(|word| *counts.entry(word).or_default() += 1);
    let mut known = HashMap::new();
    let mut symbol = |word: &'a str| {
        // The first cell may follow a prompt with no space between.
        let ends = (1..=WIDEST_CELL).flat_map(|length| word.get(word.len().checked_sub(length)?..));
        let mut common = ends.filter(|end| counts.get(end).is_some_and(|&count| count >= SIZE / 2));
        let word = common.next_back().filter(|_| counts[word] == 1).unwrap_or(word);
        let next = char::from_u32(FIRST_PRIVATE + known.len() as u32).unwrap_or_default();
        str::parse(word).unwrap_or_else(|_| *known.entry(word).or_insert(next))
    };
    text.lines().map(|line| line.split_whitespace().map(&mut symbol).collect()).collect()
}

/// The legends that most lines have a row, or a part of one, in.
fn legends(lines: &[Line]) -> Vec<Legend> {
    let mut seen = BTreeSet::new();
    let distinct =
        Vec::from_iter(lines.iter().filter(|line| line.len() >= SIZE / 2 && seen.insert(*line)));
    let sample =
        distinct.iter().take(SAMPLE).chain(distinct.iter().skip(SAMPLE).rev().take(SAMPLE));
    let mut votes: BTreeMap<(Line, Line), BTreeMap<Option<char>, usize>> = BTreeMap::new();
    for line in sample.map(|line| &line[..line.len().min(SAMPLE)]) {
        let shapes =
            (1..=WIDEST_CELL).flat_map(|width| [SIZE, SIZE / 2].map(|cells| (width, cells)));
        let windows = shapes.flat_map(|(width, cells)| {
            line.windows((cells - 1) * width + 1).map(move |it| (it, width))
        });
        for (gap, empties, queen) in
            BTreeSet::from_iter(windows.filter_map(|(it, width)| as_row(it, width)))
        {
            *votes.entry((gap, empties)).or_default().entry(queen).or_default() += 1;
        }
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_by_key(|(_, queens)| Reverse(queens.values().sum::<usize>()));
    let mut legends = Vec::new();
    for ((gap, empties), queens) in votes.into_iter().take(LEGENDS_TRIED) {
        let mut all = Line::from_iter(queens.keys().flatten().copied());
        all.sort_by_key(|&queen| Reverse(queens[&Some(queen)]));
        let numbers = Line::from_iter(all.iter().copied().filter(|it| it.is_alphanumeric()));
        // A frame can be commoner than the queen.
        let alone = (0..all.len().clamp(1, 2)).map(|rank| Line::from_iter(all.get(rank).copied()));
        let choices = alone.chain((numbers.len() > 1).then_some(numbers));
        legends.extend(choices.map(|queens| Legend {
            gap: gap.clone(),
            empties: empties.clone(),
            queens,
        }));
    }
    legends
}

/// The gap, the empty squares' symbols and the queen's, if this could be cells of that width.
fn as_row(text: &[char], width: usize) -> Option<(Line, Line, Option<char>)> {
    let gap = &text[1..width];
    if !text.chunks_exact(width).all(|cell| cell[1..] == *gap) {
        return None;
    }
    let mut cells = Line::from_iter(text.iter().copied().step_by(width));
    cells.sort_unstable();
    let mut symbols =
        Vec::from_iter(cells.chunk_by(PartialEq::eq).map(|same| (same.len(), same[0])));
    symbols.sort_unstable();
    let (queen, empties) = match symbols[..] {
        [(_, empty)] => (None, vec![empty]),
        [(_, queen), (_, empty)] => (Some(queen), vec![empty]),
        // A space after every cell is a gap.
        [(1, queen), (3, dark), (4, light)]
            if width > 1 || !text.iter().any(|it| it.is_whitespace()) =>
        {
            (Some(queen), vec![dark.min(light), dark.max(light)])
        }
        _ => return None,
    };
    // Such a gap is only more empty squares.
    let is_blank = !gap.is_empty() && gap.iter().all(|it| empties.contains(it));
    (!is_blank).then(|| (gap.into(), empties, queen))
}

impl Legend {
    fn runs(&self, lines: &[Line]) -> Vec<Run> {
        let is_cell = |it: &char| self.queens.contains(it) || self.empties.contains(it);
        let (mut runs, width) = (Vec::new(), self.gap.len() + 1);
        for (number, line) in lines.iter().enumerate() {
            let mut start = 0;
            while start < line.len() {
                let follows = |&at: &usize| at == start || line[at + 1 - width..at] == self.gap;
                let places = (start..line.len())
                    .step_by(width)
                    .take_while(|at| is_cell(&line[*at]) && follows(at));
                let cells = Vec::from_iter(places.map(|at| self.queens.contains(&line[at])));
                let is_long = cells.len() >= *SIZES.start();
                start += if is_long { (cells.len() - 1) * width + 1 } else { 1 };
                // A long run of one symbol is a rule across the page.
                let is_rule =
                    cells.len() > SIZE + 1 && !self.empties.contains(&'0') && is_uniform(&cells);
                runs.extend((is_long && !is_rule).then_some(Run { line: number, cells }));
            }
        }
        runs
    }
}

fn is_uniform(cells: &[bool]) -> bool {
    cells.iter().all(|&cell| cell == cells[0])
}

/// Offers the rows with and without what may be borders or debugging, read across and read down.
fn offer_layouts(runs: &[Run], size: usize, style: Style, offer: &mut impl FnMut(FoundBoards)) {
    let rows_in = |run| {
        let &Run { line, ref cells } = run;
        pieces(cells, size, size == SIZE).map(move |row| (line, row))
    };
    let all: Vec<Row> = runs.iter().flat_map(rows_in).collect();
    let is_trimmed = runs.iter().any(|run| run.cells.len() > size && run.cells.len() % size != 0);
    let tidy = without_strays(&all, size);
    let spoils = all.len().is_multiple_of(size) && !tidy.len().is_multiple_of(size);
    for rows in [&all].into_iter().chain((tidy.len() < all.len() && !spoils).then_some(&tidy)) {
        let is_trimmed = is_trimmed || rows.len() < all.len();
        let lines = Vec::from_iter(rows.chunk_by(|one, next| one.0 == next.0));
        // A group on one line is a row of a board that has other lines between its rows.
        let blocks = groups(rows).filter(|group| group[0].0 != group[group.len() - 1].0);
        let ragged =
            blocks.map(<[_]>::len).chain([rows.len() % size]).find(|height| height % size != 0);
        let found = |rows: &[Row], style| {
            let board = |rows: &[Row]| {
                Position::new(size, Square::all(size).filter(|it| rows[it.row].1[it.col]))
            };
            FoundBoards {
                boards: rows.chunks_exact(size).map(board).collect(),
                ragged,
                style,
                is_trimmed,
            }
        };
        if lines.len() == rows.len() {
            // Where boards stand apart, none is made of the end of one and the start of the next.
            let whole = Vec::from_iter(
                groups(rows).flat_map(|it| it.chunks_exact(size)).flatten().copied(),
            );
            offer(found(if ragged.is_none() || whole.is_empty() { rows } else { &whole }, style));
            continue;
        }
        offer(found(rows, Style::Unbroken));
        let side_by_side = lines.chunks(size).flat_map(|band| {
            let widest = band.iter().map(|line| line.len()).max().unwrap_or_default();
            (0..widest)
                .flat_map(move |board| band.iter().filter_map(move |line| line.get(board).copied()))
        });
        offer(found(&Vec::from_iter(side_by_side), Style::Unbroken));
    }
}

/// Rows on lines that follow each other.
fn groups<'a, 'b>(rows: &'a [Row<'b>]) -> impl Iterator<Item = &'a [Row<'b>]> {
    rows.chunk_by(|one, next| next.0 <= one.0 + 1)
}

/// Less the rows of one symbol, and less those that stand apart from whole boards.
fn without_strays<'a>(rows: &[Row<'a>], size: usize) -> Vec<Row<'a>> {
    let longest = groups(rows).map(<[_]>::len).max().unwrap_or_default();
    let together = groups(rows).filter(|group| group.len() > 2 || longest < size).flatten();
    together.copied().filter(|(_, cells)| !is_uniform(cells)).collect()
}
