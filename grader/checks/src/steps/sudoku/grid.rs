//! A sudoku, its rules and its solutions.

/// The cells in reading order. An empty one is 0.
#[derive(Clone, PartialEq)]
pub(super) struct Grid {
    pub size: usize,
    pub cells: Vec<usize>,
}

const UNITS: [&str; 3] = ["row", "column", "box"];

impl Grid {
    pub fn empty(size: usize) -> Grid {
        Grid { size, cells: vec![0; size * size] }
    }

    pub fn with(&self, at: usize, digit: usize) -> Grid {
        let mut grid = self.clone();
        grid.cells[at] = digit;
        grid
    }

    pub fn place_of(&self, at: usize) -> (usize, usize) {
        (at / self.size, at % self.size)
    }

    pub fn open_cells(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&at| self.cells[at] == 0).collect()
    }

    /// The first two cells that hold one digit in one unit, and what kind of unit that is.
    pub fn clash(&self) -> Option<(usize, usize, &'static str)> {
        let pairs = (0..self.cells.len()).flat_map(|other| (0..other).map(move |one| (one, other)));
        let mut equal = pairs
            .filter(|&(one, other)| self.cells[one] != 0 && self.cells[one] == self.cells[other]);
        equal.find_map(|(one, other)| {
            let shared = (0..3).find(|&kind| self.units(one)[kind] == self.units(other)[kind])?;
            Some((one, other, UNITS[shared]))
        })
    }

    /// None, one or two of its solutions.
    pub fn two_solutions(&self) -> Vec<Grid> {
        let mut used = [0_u16; 27];
        for (at, digit) in self.cells.iter().enumerate() {
            self.units(at).into_iter().for_each(|unit| used[unit] |= 1 << digit);
        }
        let open = Vec::from_iter(self.open_cells().into_iter().map(|at| (at, self.units(at))));
        let (mut found, mut unexplored) = (Vec::new(), vec![(self.clone(), used)]);
        while let Some((grid, used)) = unexplored.pop().filter(|_| found.len() < 2) {
            let taken = |[row, col, square]: [usize; 3]| used[row] | used[col] | used[square] | 1;
            let left = open.iter().filter(|(at, _)| grid.cells[*at] == 0);
            let Some(&(at, units)) = left.max_by_key(|(_, units)| taken(*units).count_ones())
            else {
                found.push(grid);
                continue;
            };
            for digit in (1..=self.size).filter(|digit| taken(units) >> digit & 1 == 0) {
                let mut used = used;
                units.into_iter().for_each(|unit| used[unit] |= 1 << digit);
                unexplored.push((grid.with(at, digit), used));
            }
        }
        found
    }

    /// As text, with a gap between boxes.
    pub fn lines(&self) -> Vec<String> {
        let side = self.size.isqrt();
        let shown = |digit: &usize| if *digit == 0 { ".".into() } else { digit.to_string() };
        let line = |row: &[usize]| {
            Vec::from_iter(
                row.chunks(side).map(|part| Vec::from_iter(part.iter().map(shown)).join(" ")),
            )
            .join("  ")
        };
        let bands = self
            .cells
            .chunks(self.size * side)
            .map(|band| Vec::from_iter(band.chunks(self.size).map(line)));
        Vec::from_iter(bands).join(&String::new())
    }

    /// A number for each of the cell's row, column and box, all different.
    fn units(&self, at: usize) -> [usize; 3] {
        let ((row, col), side) = (self.place_of(at), self.size.isqrt());
        [row, 9 + col, 18 + row / side * side + col / side]
    }
}
