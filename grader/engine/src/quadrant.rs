//! Lists the placements in one quadrant, and joins a northern and a southern list into halves.

use crate::board::{Lines, MAX_SIZE, Side, members, span, subsets};
use crate::buckets::Buckets;
use crate::layout::{HalfRow, Layout, Mask};

/// The ways to share one side's columns between north and south, given how many the north takes.
pub struct Splits {
    /// The northern columns of each split.
    pub north: Vec<Lines>,
    /// For a set of columns, northern or southern, the number of its split.
    by_north: Vec<u16>,
    by_south: Vec<u16>,
}

impl Splits {
    pub fn new(half: usize, northern: usize) -> Self {
        let north = subsets(span(0..half), northern);
        let mut by_north = vec![0; 1 << half];
        for (split, &columns) in (0..).zip(&north) {
            by_north[columns as usize] = split;
        }
        // Reading the table backwards looks up each set's complement.
        let by_south = by_north.iter().rev().copied().collect();
        Self { north, by_north, by_south }
    }

    /// Every placement of one queen in each of these northern rows, in a bucket for each split.
    pub fn northern(&self, layout: &Layout, side: Side, rows: Lines) -> Buckets {
        self.list(&self.by_north, layout, side, rows)
    }

    /// The same for southern rows.
    pub fn southern(&self, layout: &Layout, side: Side, rows: Lines) -> Buckets {
        self.list(&self.by_south, layout, side, rows)
    }

    fn list(&self, split_of: &[u16], layout: &Layout, side: Side, rows: Lines) -> Buckets {
        let mut placements = vec![Placement::default()];
        for row in members(rows) {
            placements = extend(&placements, row, layout.row(side, row));
        }
        let mut quadrant = Buckets::default();
        quadrant.fill(
            self.north.len(),
            placements.iter().map(|p| (usize::from(split_of[p.columns as usize]), p.mask)),
        );
        quadrant
    }
}

/// Some queens in a quadrant: their shared diagonals, and all that they take within the quadrant.
#[derive(Clone, Copy, Default)]
struct Placement {
    mask: Mask,
    columns: Lines,
    rising: Lines,
    falling: Lines,
}

/// Every way to add a queen in one more row.
fn extend(placements: &[Placement], row: usize, squares: &HalfRow) -> Vec<Placement> {
    let rows_up = MAX_SIZE - row;
    let mut longer = Vec::with_capacity(4 * placements.len());
    for p in placements {
        for depth in members(squares.open & !(p.columns | p.rising >> row | p.falling >> rows_up)) {
            longer.push(Placement {
                mask: p.mask | squares.masks[depth],
                columns: p.columns | 1 << depth,
                rising: p.rising | 1 << (depth + row),
                falling: p.falling | 1 << (depth + rows_up),
            });
        }
    }
    longer
}

/// The halves made of a northern and a southern placement that share no diagonal, for the given
/// splits.
#[inline(never)] // On its own, the inner loop has the registers to itself.
pub fn join<'a>(
    north: &Buckets,
    south: &Buckets,
    splits: &[usize],
    scratch: &'a mut Vec<Mask>,
) -> &'a [Mask] {
    let mut len = 0;
    for &split in splits {
        let (north, south) = (north.get(split), south.get(split));
        let room = len + north.len() * south.len();
        if scratch.len() < room {
            scratch.resize(2 * room, 0);
        }
        let (few, many) = if north.len() < south.len() { (north, south) } else { (south, north) };
        let halves = &mut scratch[..];
        for a in few {
            for b in many {
                // Writing every pair, and stepping past the good ones, beats a branch that cannot
                // be predicted.
                halves[len] = a | b;
                len += usize::from(a & b == 0);
            }
        }
    }
    &scratch[..len]
}
