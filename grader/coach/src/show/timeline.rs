//! Stepping forward and back through a replay of any length, in bounded memory.

use std::collections::VecDeque;

use queens_checks::board::Position;
use queens_repair::replay::moves::{Move, Moves};
use queens_repair::replay::scene::Scene;

/// A step back starts from a saved scene, of which there is one for this many moves.
const STRIDE: usize = 512;

/// How many moves back one can go.
pub const MEMORY: usize = 512 * STRIDE;

pub struct Timeline {
    source: Moves,
    /// The moves that follow the first saved scene.
    moves: VecDeque<Move>,
    saved: VecDeque<Scene>,
    scene: Scene,
}

impl Timeline {
    pub fn new(given: &Position, source: Moves) -> Timeline {
        let scene = Scene::start(given);
        Timeline { source, moves: VecDeque::new(), saved: VecDeque::from([scene.clone()]), scene }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The move that comes `ahead` moves after the next one.
    pub fn peek(&mut self, ahead: usize) -> Option<&Move> {
        let wanted = self.offset() + ahead;
        while self.moves.len() <= wanted {
            self.moves.push_back(self.source.next()?);
        }
        self.moves.get(wanted)
    }

    /// Makes the next move, if there is one.
    pub fn forward(&mut self) -> bool {
        let Some(next) = self.peek(0).cloned() else { return false };
        self.scene.apply(next);
        if self.offset() == self.saved.len() * STRIDE {
            self.saved.push_back(self.scene.clone());
            if self.offset() > MEMORY {
                self.saved.pop_front();
                self.moves.drain(..STRIDE);
            }
        }
        true
    }

    /// Undoes the last move, if it is still remembered.
    pub fn back(&mut self) {
        let target = self.offset().saturating_sub(1);
        self.scene = self.saved[target / STRIDE].clone();
        while self.offset() < target && self.forward() {}
    }

    /// Goes to the earliest scene that is remembered.
    pub fn rewind(&mut self) {
        self.scene = self.saved[0].clone();
    }

    fn offset(&self) -> usize {
        (self.scene.index - self.saved[0].index) as usize
    }
}
