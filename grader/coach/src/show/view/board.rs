//! The board as lines of text. Shapes alone tell the squares apart; colour only helps.

use crossterm::style::{Color, Stylize};
use queens_checks::board::{self, Position, Square};
use queens_repair::replay::moves::Action;
use queens_repair::replay::scene::{Cell, Scene};

use crate::terminal::{Abilities, Line, Style, style};

/// The columns and rows of text that one square takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    width: usize,
    height: usize,
}

impl Scale {
    pub const LARGE: Scale = Scale { width: 7, height: 3 };
    pub const NORMAL: Scale = Scale { width: 3, height: 1 };
    pub const NARROW: Scale = Scale { width: 2, height: 1 };

    /// The width of a board with its row numbers.
    pub fn columns(self, size: usize) -> usize {
        MARGIN + self.width * size
    }

    /// The height of a board with its column numbers.
    pub fn rows(self, size: usize) -> usize {
        1 + self.height * size
    }
}

const MARGIN: usize = 3;

// Colours from the fixed part of the 256, which no theme changes. Pairs are light and dark squares.
const FREE: [u8; 2] = [231, 254];
const THREATENED: [u8; 2] = [250, 249];
const GIVEN: u8 = 238;
const QUEEN: u8 = 25;
const SOLVED: u8 = 28;
const ATTACK: u8 = 160;
const ATTACK_PATH: u8 = 217;
const ATTENTION: u8 = 220;
const WHITE: u8 = 231;
const BLACK: u8 = 16;
const GREY: u8 = 242;

/// What is drawn on one square.
struct Look {
    glyph: &'static str,
    brackets: [&'static str; 2],
    ink: u8,
    paper: u8,
}

pub struct BoardView<'a> {
    pub scene: &'a Scene,
    pub given: &'a Position,
    /// While a prediction is asked for: the square chosen. Threats are then left to the user.
    pub cursor: Option<Square>,
    pub abilities: Abilities,
}

impl BoardView<'_> {
    pub fn lines(&self, scale: Scale) -> Vec<Line> {
        let (size, width) = (self.given.size(), scale.width);
        let attack =
            self.scene.attacker().zip(self.scene.focus()).filter(|_| self.cursor.is_none());
        let mut header = " ".repeat(MARGIN);
        for col in 0..size {
            header += &match scale {
                Scale::NARROW => format!(" {}", col % 10),
                _ => format!("{col:^width$}"),
            };
        }
        let mut lines = vec![Line::new(header, style::DIM)];
        for row in 0..size {
            let looks: Vec<_> =
                (0..size).map(|col| self.look(Square { row, col }, attack)).collect();
            for part in 0..scale.height {
                let middle = part == scale.height / 2;
                let label = if middle { format!("{row:>2} ") } else { " ".repeat(MARGIN) };
                let mut line = Line::new(label, style::DIM);
                for Look { glyph, brackets: [open, close], ink, paper } in &looks {
                    let text = match scale {
                        _ if !middle => " ".repeat(width),
                        Scale::NARROW => [*open, glyph].concat(),
                        Scale::NORMAL => [*open, glyph, close].concat(),
                        _ => format!(" {open} {glyph} {close} "),
                    };
                    line = line.then(text, paint(*ink, *paper));
                }
                lines.push(line);
            }
        }
        lines
    }

    /// What the three kinds of square look like.
    pub fn legend(&self) -> String {
        let [queen, threatened, free] =
            [Cell::Queen, Cell::Threatened, Cell::Free].map(|cell| self.glyph(cell));
        format!("{queen} queen   {threatened} threatened   {free} free")
    }

    fn glyph(&self, cell: Cell) -> &'static str {
        match cell {
            Cell::Queen => self.abilities.glyph("♛", "Q"),
            Cell::Threatened => self.abilities.glyph("×", "x"),
            Cell::Free => self.abilities.glyph("·", "."),
        }
    }

    fn look(&self, square: Square, attack: Option<(Square, Square)>) -> Look {
        let scene = self.scene;
        let shade = (square.row + square.col) % 2;
        let cell = match scene.cells()[square.row * self.given.size() + square.col] {
            Cell::Threatened if self.cursor.is_some() => Cell::Free,
            cell => cell,
        };
        let (ink, paper) = match cell {
            Cell::Free => (GREY, FREE[shade]),
            Cell::Threatened => (GREY, THREATENED[shade]),
            Cell::Queen if scene.is_solution() => (WHITE, SOLVED),
            Cell::Queen if self.given.has_queen(square) => (WHITE, GIVEN),
            Cell::Queen => (WHITE, QUEEN),
        };
        let plain = Look { glyph: self.glyph(cell), brackets: [" ", " "], ink, paper };
        if self.cursor.or(scene.focus()) == Some(square) {
            let marked = Look { brackets: ["[", "]"], ..plain };
            return match scene.last.action {
                _ if self.cursor.is_some() => {
                    Look { glyph: "?", ink: BLACK, paper: ATTENTION, ..marked }
                }
                Action::Place(_) if attack.is_none() && scene.last.fault.is_none() => marked,
                _ if attack.is_some() || scene.last.fault.is_some() => {
                    Look { ink: WHITE, paper: ATTACK, ..marked }
                }
                _ => Look { ink: BLACK, paper: ATTENTION, ..marked },
            };
        }
        match attack {
            Some((queen, _)) if queen == square => {
                Look { brackets: ["(", ")"], ink: WHITE, paper: ATTACK, ..plain }
            }
            Some((queen, target)) if square.is_between(queen, target) => {
                let glyph = match queen.line_to(target) {
                    Some(board::Line::Row) => self.abilities.glyph("─", "-"),
                    Some(board::Line::Column) => self.abilities.glyph("│", "|"),
                    Some(board::Line::Rising) => "/",
                    _ => "\\",
                };
                Look { glyph, ink: ATTACK, paper: ATTACK_PATH, ..plain }
            }
            _ => plain,
        }
    }
}

fn paint(ink: u8, paper: u8) -> Style {
    Style::new().with(Color::AnsiValue(ink)).on(Color::AnsiValue(paper))
}
