//! The pieces of work that threads share out: one for each way to split the northern rows between
//! west and east.
//!
//! Pairs of things for the two sides hold the west's first.

use std::sync::{Arc, OnceLock};

use crate::board::{Lines, Side, members, span, subsets};
use crate::buckets::Buckets;
use crate::layout::{Layout, Mask};
use crate::matcher::Matcher;
use crate::quadrant::{Splits, join};
use crate::symmetry::{Case, Rule};

/// What all tasks of a case with the same number of north-western queens share. The last of them
/// frees it.
struct Stage {
    size: usize,
    rule: Rule,
    layout: Arc<Layout>,
    splits: [Splits; 2],
    souths: Vec<South>,
}

/// One way to split the southern rows between west and east.
struct South {
    rows: [Lines; 2],
    /// Listed by the first task that needs them.
    quadrants: OnceLock<[Buckets; 2]>,
}

pub struct Task {
    stage: Arc<Stage>,
    north_rows: [Lines; 2],
    /// The souths to try, and whether each ties with the north.
    souths: Vec<(usize, bool)>,
}

/// A thread's memory, reused from task to task.
pub struct Workspace {
    scratch: Vec<Mask>,
    /// By side, and then by whether that side ties with the north.
    halves: [[Buckets; 2]; 2],
    matcher: Box<Matcher>,
}

impl Workspace {
    pub fn new() -> Self {
        Self { scratch: Vec::new(), halves: Default::default(), matcher: Matcher::new() }
    }

    /// The weight of the solutions that the halves make. An entry of `weights` is for that many
    /// tied sides.
    fn pair_up(&mut self, layout: &Layout, weights: [u64; 3]) -> u64 {
        let [west, east] = &self.halves;
        // Tabulating a half costs more than querying with it.
        let (tabled, queries) =
            if west[0].all().len() < east[0].all().len() { (west, east) } else { (east, west) };
        let mut total = 0;
        for (ties, halves) in tabled.iter().enumerate() {
            let [untied, tied] = self.matcher.count(layout, halves.all(), queries);
            total += untied * weights[ties] + tied * weights[ties + 1];
        }
        total
    }
}

/// The tasks of a case. Small ones come last, so that the threads end together.
pub fn tasks(case: &Case) -> Vec<Task> {
    let (size, half, rule) = (case.board.size, case.board.half(), case.rule);
    let layout = Arc::new(Layout::new(&case.board));
    let row_splits = |rows: Lines, western: usize| {
        let usable = |side, rows| members(rows).all(|row| layout.row(side, row).open != 0);
        let splits = subsets(rows, western).into_iter().map(move |west| [west, west ^ rows]);
        splits.filter(move |&[west, east]| usable(Side::West, west) && usable(Side::East, east))
    };
    let north_rows = case.rows & span(0..half);
    let northern = north_rows.count_ones() as usize;
    let mut tasks = Vec::new();
    for north_west in 0..=northern {
        let souths = row_splits(case.rows ^ north_rows, half - north_west);
        let stage = Arc::new(Stage {
            size,
            rule,
            layout: Arc::clone(&layout),
            splits: [north_west, northern - north_west].map(|queens| Splits::new(half, queens)),
            souths: souths.map(|rows| South { rows, quadrants: OnceLock::new() }).collect(),
        });
        let norths =
            row_splits(north_rows, north_west).filter(|&[west, _]| rule.admits(half, west));
        tasks.extend(norths.map(|rows| Task::new(&stage, rows)).filter(|task| task.effort() > 0));
    }
    tasks.reverse();
    tasks
}

impl Task {
    fn new(stage: &Arc<Stage>, north_rows: [Lines; 2]) -> Self {
        let mut souths = Vec::new();
        for (index, south) in stage.souths.iter().enumerate() {
            let from_edge = south.rows[0].reverse_bits() >> (Lines::BITS as usize - stage.size);
            let order = stage.rule.compare(stage.size / 2, from_edge, north_rows[0]);
            if order.is_le() {
                souths.push((index, order.is_eq()));
            }
        }
        // Tasks start at different souths, so that one thread seldom waits for another's list.
        let start = (north_rows[0] as usize).checked_rem(souths.len()).unwrap_or(0);
        souths.rotate_left(start);
        Self { stage: Arc::clone(stage), north_rows, souths }
    }

    /// A rough measure of the work, for reporting progress.
    pub fn effort(&self) -> usize {
        self.souths.len()
    }

    /// The total weight of this task's solutions.
    pub fn run(&self, work: &mut Workspace) -> u64 {
        let Stage { rule, ref layout, ref splits, ref souths, .. } = *self.stage;
        let north = Side::BOTH.map(|side| {
            splits[side as usize].northern(layout, side, self.north_rows[side as usize])
        });
        let wanted = [0, 1].map(|side| self.wanted_splits(&splits[side], &north[side]));
        let mut total = 0;
        for &(index, south_ties) in &self.souths {
            let South { rows, quadrants } = &souths[index];
            let list = |side| splits[side as usize].southern(layout, side, rows[side as usize]);
            let south = quadrants.get_or_init(|| Side::BOTH.map(list));
            for (side, halves) in work.halves.iter_mut().enumerate() {
                for (halves, wanted) in halves.iter_mut().zip(&wanted[side]) {
                    let joined = join(&north[side], &south[side], wanted, &mut work.scratch);
                    halves.fill(layout.keys(), joined.iter().map(|&mask| (layout.key(mask), mask)));
                }
            }
            total += work
                .pair_up(layout, [0, 1, 2].map(|ties| rule.weight(ties + usize::from(south_ties))));
        }
        total
    }

    /// The splits of one side's columns that are worth joining: those that rank below the north,
    /// and those that tie.
    fn wanted_splits(&self, splits: &Splits, quadrant: &Buckets) -> [Vec<usize>; 2] {
        let mut wanted = [Vec::new(), Vec::new()];
        for (split, &columns) in splits.north.iter().enumerate() {
            let order = self.stage.rule.compare(self.stage.size / 2, columns, self.north_rows[0]);
            if order.is_le() && !quadrant.get(split).is_empty() {
                wanted[usize::from(order.is_eq())].push(split);
            }
        }
        wanted
    }
}
