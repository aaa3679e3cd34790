//! A case for sudoku: one of the two functions on one grid.

use std::time::Duration;

use queens_runner::{Answer, Question};

use super::grid::Grid;
use crate::judge::{AnyCase, Case, QUICK, Wrong, any_cases};
use crate::verdict::Exhibit;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Solve,
    IsUnique,
}

impl Task {
    pub fn on(self, grids: impl IntoIterator<Item = Grid>) -> Vec<Sudoku> {
        grids.into_iter().map(|given| Sudoku { task: self, given }).collect()
    }
}

#[derive(Clone)]
pub(super) struct Sudoku {
    pub task: Task,
    pub given: Grid,
}

impl Sudoku {
    fn assess_solve(&self, said: bool, left: &Grid) -> Result<(), Wrong> {
        let Sudoku { given, .. } = self;
        let wrong = |symptom, what: String| {
            Err(self.beside(Wrong::new(symptom, format!("{said}, {what}")), &[("Yours", left)]))
        };
        let mut cells = 0..given.cells.len();
        if let Some(at) = cells.clone().find(|&at| ![0, left.cells[at]].contains(&given.cells[at]))
        {
            return wrong(
                "changes-given",
                format!("with the given digit on {:?} changed", given.place_of(at)),
            );
        }
        if !said && left != given {
            let is_solved = left.open_cells().is_empty() && left.clash().is_none();
            return wrong(
                if is_solved { "solved" } else { "leaves-digits" },
                "with the grid left like this".into(),
            );
        }
        if !said {
            let Some(ours) = given.two_solutions().pop() else { return Ok(()) };
            return Err(self.beside(
                Wrong::new("none found", "false, but a solution exists"),
                &[("Ours", &ours)],
            ));
        }
        if let Some(at) = cells.find(|&at| left.cells[at] > given.size) {
            return wrong(
                "strange-digit",
                format!("with {} on {:?}", left.cells[at], given.place_of(at)),
            );
        }
        if let Some((one, other, unit)) = left.clash() {
            return wrong(
                unit,
                format!(
                    "with {} on both {:?} and {:?}",
                    left.cells[one],
                    given.place_of(one),
                    given.place_of(other)
                ),
            );
        }
        left.open_cells().first().map_or(Ok(()), |&at| {
            wrong("unfinished", format!("with {:?} still empty", given.place_of(at)))
        })
    }

    fn assess_unique(&self, said: bool) -> Result<(), Wrong> {
        let solutions = self.given.two_solutions();
        if said == (solutions.len() == 1) {
            return Ok(());
        }
        let symptom = ["none-is-unique", "missed", "stops-at-first"][solutions.len()];
        let grids = Vec::from_iter(["Ours", "Another"].into_iter().zip(&solutions));
        Err(self.beside(Wrong::new(symptom, said.to_string()), &grids))
    }

    /// Draws the given grid, with others beside it.
    fn beside(&self, mut wrong: Wrong, others: &[(&str, &Grid)]) -> Wrong {
        let width = self.given.lines()[0].len() + 4;
        let mut lines = Vec::<String>::new();
        for (label, grid) in [("Given", &self.given)].iter().chain(others) {
            let column = [vec![label.to_string()], grid.lines()].concat();
            lines.resize(column.len(), String::new());
            lines
                .iter_mut()
                .zip(column)
                .for_each(|(line, part)| *line += &format!("{part:width$}"));
        }
        wrong.got.diff = Some(Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n"));
        wrong
    }
}

impl Case for Sudoku {
    fn question(&self) -> Question {
        let question = Question::new(if self.task == Task::Solve { "solve" } else { "is_unique" });
        self.given.cells.iter().copied().fold(question.number(self.given.size), Question::number)
    }

    fn limit(&self) -> Duration {
        if self.given.size == 4 { QUICK } else { 10 * QUICK }
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        let (mut reader, size) = (answer.read(), self.given.size);
        let (said, rows) = (reader.flag()?, reader.list(|reader| reader.list(|it| it.index()))?);
        Some(match self.task {
            Task::IsUnique => self.assess_unique(said),
            _ if rows.len() != size || rows.iter().any(|row| row.len() != size) => Err(Wrong::new(
                "shape",
                format!("{said}, with a grid that is no longer {size} by {size}"),
            )),
            Task::Solve => self.assess_solve(said, &Grid { size, cells: rows.concat() }),
        })
    }

    fn exhibit(&self) -> Exhibit {
        let (Grid { size, cells }, solutions) = (&self.given, self.given.two_solutions());
        let rows = |cells: &[usize]| {
            String::from_iter(cells.chunks(*size).map(|row| format!("    {row:?},\n")))
        };
        let (expected, check) = match (self.task, &solutions[..]) {
            (Task::IsUnique, [_]) => {
                ("true: it has just one solution", "assert!(is_unique(&given));")
            }
            (Task::IsUnique, []) => ("false: it has no solution", "assert!(!is_unique(&given));"),
            (Task::IsUnique, _) => {
                ("false: it has several solutions", "assert!(!is_unique(&given));")
            }
            (Task::Solve, []) => (
                "false, with the grid as it was",
                "let mut puzzle = given.clone();\nassert!(!solve(&mut puzzle));\nassert_eq!(puzzle, given);",
            ),
            (Task::Solve, _) => (
                "true, with a solution in the grid",
                "let mut puzzle = given.clone();\nassert!(solve(&mut puzzle));\nassert_solves(&given, &puzzle);",
            ),
        };
        let call = if self.task == Task::Solve { "solve(&mut grid)" } else { "is_unique(&grid)" };
        Exhibit {
            call: format!("{call} on the sudoku of size {size} below"),
            given: None,
            expected: expected.into(),
            test: format!("let given = grid([\n{}]);\n{check}", rows(cells)),
        }
    }

    /// With one more digit of a solution given. An empty grid is as simple as any.
    fn simpler(&self) -> Vec<AnyCase> {
        let open = self.given.open_cells();
        let solution = self
            .given
            .two_solutions()
            .pop()
            .filter(|_| (2..self.given.cells.len()).contains(&open.len()));
        let fuller =
            solution.iter().flat_map(|it| open.iter().map(|&at| self.given.with(at, it.cells[at])));
        any_cases(self.task.on(fuller))
    }
}
