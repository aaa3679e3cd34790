//! Reads a wrong text generously, to name the first way in which it differs from the format.

use super::layout::{self, Symbols};
use crate::board::{Position, Square};

/// A text sorted into rows of cells and everything else.
pub(super) struct Reading<'a> {
    text: &'a str,
    size: usize,
    symbols: Symbols,
    /// Each row's line, and its cells as the format would write them.
    rows: Vec<(&'a str, String)>,
    others: Vec<&'a str>,
}

impl<'a> Reading<'a> {
    pub(super) fn of(text: &'a str, size: usize, symbols: Symbols) -> Reading<'a> {
        let mut reading = Reading { text, size, symbols, rows: Vec::new(), others: Vec::new() };
        for line in text.split('\n').filter(|line| !line.trim().is_empty()) {
            let cells: Vec<String> = line.matches(symbols).map(String::from).collect();
            let has_words = line.chars().any(|c| c.is_alphanumeric() && !symbols.contains(&c));
            if cells.len() == size && !has_words {
                reading.rows.push((line, cells.join(" ")));
            } else {
                reading.others.push(line);
            }
        }
        reading
    }

    /// The boards that the rows make, in the right format.
    pub(super) fn boards(&self) -> Vec<String> {
        let board =
            |rows: &[(&str, String)]| rows.iter().map(|(_, cells)| format!("{cells}\n")).collect();
        self.rows.chunks_exact(self.size).map(board).collect()
    }

    /// The text, less a space that ends every row: that is allowed, and would clutter a comparison.
    pub(super) fn without_forgiven_spaces(&self) -> String {
        let is_habit =
            !self.rows.is_empty() && self.rows.iter().all(|(line, _)| line.ends_with(' '));
        if is_habit && !self.text.contains("\n \n") {
            self.text.replace(" \n", "\n")
        } else {
            self.text.into()
        }
    }

    /// `given` is the board to print, where the call was given one.
    pub(super) fn flaw(&self, right: &[String], given: Option<&Position>) -> Option<&'static str> {
        let shown = self.boards();
        if right.is_empty() {
            return Some("no-solution-line");
        }
        if shown.is_empty() || self.rows.len() != shown.len() * self.size {
            return self.without_rows(right);
        }
        if shown != right {
            return self.wrong_boards(given, &shown, right);
        }
        let unspaced = |line: &'a str| line.strip_suffix(' ').unwrap_or(line);
        Some(if !self.others.is_empty() {
            "headings"
        } else if self.rows.iter().any(|(line, _)| line.ends_with('\r')) {
            "carriage-returns"
        } else if self.rows.iter().any(|(line, cells)| unspaced(line) != cells) {
            "separator"
        } else if !self.text.ends_with('\n') {
            "no-last-newline"
        } else if self.text.trim_end().lines().count() == self.rows.len() && shown.len() > 1 {
            "no-gap"
        } else if self.text.lines().count() > self.rows.len() + shown.len() - 1 {
            "empty-lines"
        } else {
            return None;
        })
    }

    fn without_rows(&self, right: &[String]) -> Option<&'static str> {
        let cells = |text: &str| text.matches(self.symbols).collect::<String>();
        let visible =
            |text: &str| text.chars().filter(|c| !c.is_whitespace()).collect::<Vec<char>>();
        let (mine, wanted) = (visible(self.text), visible(&right.concat()));
        // The same pattern, with one other character standing for each of the two.
        let stand_in =
            |symbol| wanted.iter().position(|&c| c == symbol).and_then(|at| mine.get(at));
        let translated = wanted.iter().map(|&symbol| stand_in(symbol));
        if self.text.is_empty() {
            Some("empty-text")
        } else if cells(self.text) == cells(&right.concat()) {
            Some("line-breaks")
        } else {
            let are_distinct = stand_in(self.symbols[0]) != stand_in(self.symbols[1]);
            (are_distinct && translated.eq(mine.iter().map(Some))).then_some("symbols")
        }
    }

    fn wrong_boards(
        &self,
        given: Option<&Position>,
        shown: &[String],
        right: &[String],
    ) -> Option<&'static str> {
        let Some(board) = given else {
            let all_are_right = shown.iter().all(|board| right.contains(board));
            return (all_are_right && shown.len() < right.len()).then_some("boards-missing");
        };
        let [text] = shown else { return None };
        let (seen, last) = (layout::read(text, self.symbols)?, self.size - 1);
        let negative =
            Position::new(self.size, Square::all(self.size).filter(|&s| !board.has_queen(s)));
        let images = [
            ("transposed", board.map(Square::transposed)),
            ("flipped", board.map(|square| Square { row: last - square.row, ..square })),
            ("flipped", board.map(|square| Square { col: last - square.col, ..square })),
            ("symbols", negative),
        ];
        images.into_iter().find(|(_, image)| *image == seen).map(|(id, _)| id)
    }
}
