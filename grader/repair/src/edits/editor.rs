//! Collects the candidates for one file.

use queens_checks::step::Purpose;
use syn::Expr;
use syn::spanned::Spanned;

use super::names::Names;
use crate::candidate::{Candidate, Splice};
use crate::syntax::{Bytes, bytes};

/// The ranks. Those up to `LIKELY` are tried first, and the rest only if none mends all.
pub const USUAL: u8 = 0;
pub const LIKELY: u8 = 2;
pub const RARE: u8 = 4;

const MOST_CANDIDATES: usize = 3_000;

pub struct Editor<'a> {
    pub purpose: Purpose,
    file: &'a str,
    pub text: &'a str,
    /// Of the function being edited.
    pub names: Names,
    /// How many loops are around the node being edited.
    pub loops: usize,
    pub found: Vec<Candidate>,
}

impl<'a> Editor<'a> {
    pub fn new(purpose: Purpose, file: &'a str, text: &'a str) -> Editor<'a> {
        Editor { purpose, file, text, names: Names::default(), loops: 0, found: Vec::new() }
    }

    pub fn of(&self, node: &impl Spanned) -> &'a str {
        &self.text[bytes(node)]
    }

    /// In brackets, if a method call or an operator after it would need them.
    pub fn operand(&self, expr: &Expr) -> String {
        match expr {
            Expr::Binary(_) | Expr::Cast(_) | Expr::Unary(_) | Expr::Range(_) => {
                format!("({})", self.of(expr))
            }
            _ => self.of(expr).into(),
        }
    }

    pub fn add(&mut self, rank: u8, at: usize, splices: Vec<Splice>) {
        let changes = splices.iter().any(|(old, new)| self.text[old.clone()] != *new);
        if changes && self.found.len() < MOST_CANDIDATES {
            self.found.push(Candidate { file: self.file.into(), splices, at, rank });
        }
    }

    pub fn replace(&mut self, rank: u8, node: &impl Spanned, new: impl Into<String>) {
        self.replace_bytes(rank, bytes(node), new);
    }

    pub fn replace_bytes(&mut self, rank: u8, old: Bytes, new: impl Into<String>) {
        self.add(rank, old.start, vec![(old, new.into())]);
    }

    pub fn swap(&mut self, rank: u8, one: Bytes, other: Bytes) {
        let at = if one.len() <= other.len() { one.start } else { other.start };
        let (first, second) = (self.text[one.clone()].into(), self.text[other.clone()].into());
        self.add(rank, at, vec![(one, second), (other, first)]);
    }

    pub fn swap_neighbours(&mut self, parts: impl Iterator<Item = Bytes>) {
        for pair in Vec::from_iter(parts).windows(2) {
            self.swap(USUAL, pair[0].clone(), pair[1].clone());
        }
    }

    /// The white space that begins the line of this byte.
    pub fn indent(&self, byte: usize) -> &'a str {
        let line = &self.text[self.text[..byte].rfind('\n').map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Takes a statement out, with its line if it has that to itself.
    pub fn removal(&self, statement: Bytes) -> Splice {
        let before = self.text[..statement.start].trim_end_matches([' ', '\t']);
        let has_line = before.ends_with('\n') && self.text[statement.end..].starts_with('\n');
        (if has_line { before.len() - 1 } else { statement.start }..statement.end, String::new())
    }

    /// Moves a statement to the place where a splice puts it, if its variables exist there.
    pub fn shift(&mut self, rank: u8, statement: &Bytes, place: Splice) {
        if !self.names.loses_one(&self.text[statement.clone()], statement.start, place.0.start) {
            self.add(rank, statement.start, vec![self.removal(statement.clone()), place]);
        }
    }

    pub fn before(&self, statement: &Bytes, new: &str) -> Splice {
        (statement.start..statement.start, format!("{new}\n{}", self.indent(statement.start)))
    }

    pub fn after(&self, statement: &Bytes, new: &str) -> Splice {
        (statement.end..statement.end, format!("\n{}{new}", self.indent(statement.start)))
    }
}
