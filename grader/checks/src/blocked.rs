//! Boards with blocked squares: what steps 8 and 9 count on, and what the race is run on.

use fastrand::Rng;
use queens_engine::Options;
use queens_runner::Question;

use crate::board::{Position, Square};
use crate::motion::Motion;
use crate::search::Search;

/// An odd and an even size. A plain bitmask counter needs under a second for the two.
const RACE_SIZES: [usize; 2] = [15, 16];
/// How many of the 36 squares in an eighth of those boards are blocked. That makes eight million
/// boards of each size, which is too many for a table.
const RACE_PICKS: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockedBoard {
    pub size: usize,
    /// Each square once, in no promised order.
    pub blocked: Vec<Square>,
}

impl BlockedBoard {
    pub fn new(size: usize, blocked: impl IntoIterator<Item = Square>) -> BlockedBoard {
        BlockedBoard { size, blocked: blocked.into_iter().collect() }
    }

    /// These squares blocked, and every square that a turn or a mirroring takes them to.
    pub fn symmetric(size: usize, squares: impl IntoIterator<Item = Square>) -> BlockedBoard {
        let images = squares.into_iter().flat_map(|s| Motion::ALL.map(|m| m.square(s, size)));
        BlockedBoard::new(size, Position::new(size, images).queens().iter().copied())
    }

    /// The boards of the race, which no check uses. About a fifth of each is blocked.
    pub fn for_race(seed: u64) -> Vec<BlockedBoard> {
        let mut rng = Rng::with_seed(seed);
        let board = |size: usize| {
            let mut eighth: Vec<Square> =
                Square::all(size.div_ceil(2)).filter(|s| s.row <= s.col).collect();
            rng.shuffle(&mut eighth);
            BlockedBoard::symmetric(size, eighth.into_iter().take(RACE_PICKS))
        };
        RACE_SIZES.map(board).into()
    }

    /// The blocked squares as `count` takes them.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        self.blocked.iter().map(|square| (square.row, square.col)).collect()
    }

    pub fn question(&self) -> Question {
        Question::new("count").number(self.size).pairs(&self.blocked)
    }

    /// The right answer, from the engine on this many threads.
    pub fn count_on(&self, threads: usize) -> u64 {
        let options = Options { threads, ..Options::default() };
        queens_engine::count(self.size, &self.pairs(), options).expect("a size that it accepts")
    }

    /// The solutions themselves, for a board that is small or mostly blocked.
    pub(crate) fn solutions(&self) -> Vec<Position> {
        let blocked = Position::new(self.size, self.blocked.iter().copied());
        let search = Search::new(&Position::empty(self.size));
        search.arrange(|row| row.retain(|&square| !blocked.has_queen(square))).solutions(usize::MAX)
    }
}
