//! The controls of the terminal replay: keys and time in, a scene out.

use std::time::{Duration, Instant};

use queens_repair::replay::moves::{Action, Replay, Setting};
use queens_repair::replay::scene::Scene;

use super::predict::{Guess, Predictor};
use super::timeline::Timeline;
use crate::terminal::{Input, Key};

/// Moves in a second.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 20, 60, 250, 2000];

/// The shortest time between two drawings.
const FRAME: Duration = Duration::from_millis(30);

/// How the user left a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Closed,
    /// With Ctrl-C, which should end the whole program.
    Interrupted,
}

impl Exit {
    pub(super) fn asked_by(input: Input) -> Option<Exit> {
        match input {
            Input::Interrupt => Some(Exit::Interrupted),
            Input::Key(Key::Char('q' | '0') | Key::Esc) => Some(Exit::Closed),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Backtrack,
    Solution,
    /// The first broken rule, or else the end.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Paused,
    /// The next move is due at this time.
    Playing(Instant),
    Seeking(Goal),
}

pub struct Player {
    pub setting: Setting,
    pub motion: Motion,
    pub predictor: Option<Predictor>,
    timeline: Timeline,
    speed: usize,
}

impl Player {
    pub fn new(Replay { setting, moves }: Replay) -> Player {
        setting.total.count_in_background();
        let timeline = Timeline::new(&setting.given, moves);
        let mut player =
            Player { setting, timeline, motion: Motion::Paused, predictor: None, speed: 2 };
        if player.setting.notice.is_none() {
            player.resume();
        }
        player
    }

    pub fn scene(&self) -> &Scene {
        self.timeline.scene()
    }

    pub fn moves_per_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.moves_per_second()
    }

    /// How long nothing will change without a key.
    pub fn patience(&self) -> Duration {
        match self.motion {
            // Not for ever: the total may come in.
            Motion::Paused => Duration::from_millis(500),
            Motion::Playing(due) => due.saturating_duration_since(Instant::now()).max(FRAME),
            Motion::Seeking(_) => Duration::ZERO,
        }
    }

    fn resume(&mut self) {
        self.motion = Motion::Playing(Instant::now() + self.interval());
    }

    pub fn press(&mut self, key: Key) {
        if self.press_in_question(key) {
            return;
        }
        match key {
            Key::Char(' ') if self.motion == Motion::Paused => self.resume(),
            Key::Char(' ') => self.motion = Motion::Paused,
            Key::Right => {
                self.motion = Motion::Paused;
                self.step();
            }
            Key::Left => {
                self.jump(Motion::Paused);
                self.timeline.back();
            }
            Key::Char('r') | Key::Home => {
                self.jump(Motion::Paused);
                self.timeline.rewind();
            }
            Key::Char('+' | '=') | Key::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Char('-') | Key::Down => self.speed = self.speed.saturating_sub(1),
            Key::Char('b') => self.jump(Motion::Seeking(Goal::Backtrack)),
            Key::Char('s' | '1') => self.jump(Motion::Seeking(Goal::Solution)),
            Key::Char('e') | Key::End => self.jump(Motion::Seeking(Goal::End)),
            Key::Char('p') => {
                self.predictor = self.predictor.is_none().then(Predictor::default);
                self.resume();
                self.ask();
            }
            _ => {}
        }
    }

    /// Takes the keys that answer an open question.
    fn press_in_question(&mut self, key: Key) -> bool {
        let last = self.setting.given.size() - 1;
        let Some(predictor) = &mut self.predictor else { return false };
        let Some(question) = &mut predictor.question else { return false };
        let cursor = &mut question.cursor;
        match key {
            Key::Left => cursor.col = cursor.col.saturating_sub(1),
            Key::Right => cursor.col = (cursor.col + 1).min(last),
            Key::Up => cursor.row = cursor.row.saturating_sub(1),
            Key::Down => cursor.row = (cursor.row + 1).min(last),
            Key::Enter | Key::Char(' ' | 'b') => {
                let backtrack = key == Key::Char('b');
                let guess = if backtrack { Guess::Backtrack } else { Guess::Place(*cursor) };
                predictor.answer(guess, self.timeline.scene());
                self.resume();
            }
            _ => return false,
        }
        true
    }

    fn jump(&mut self, motion: Motion) {
        self.motion = motion;
        if let Some(predictor) = &mut self.predictor {
            predictor.forget();
        }
    }

    /// Makes the moves that are due, for one frame's time at most, so that keys are always heard.
    pub fn advance(&mut self) {
        let now = Instant::now();
        while now.elapsed() < FRAME {
            match self.motion {
                Motion::Playing(due) if due <= now => {
                    // Time lost to a slow terminal is not made up in a rush.
                    self.motion = Motion::Playing(due.max(now - 2 * FRAME) + self.interval());
                }
                Motion::Seeking(_) => {}
                _ => return,
            }
            self.step();
        }
    }

    fn step(&mut self) {
        let moved = self.timeline.forward();
        let scene = self.timeline.scene();
        let arrived = match self.motion {
            Motion::Seeking(Goal::End) => false,
            Motion::Seeking(Goal::Backtrack)
                if matches!(scene.last.action, Action::TakeBack(_)) =>
            {
                true
            }
            _ => scene.is_solution(),
        };
        if !moved || arrived || scene.is_end() || scene.last.fault.is_some() {
            self.motion = Motion::Paused;
        } else if !matches!(self.motion, Motion::Seeking(_)) {
            self.ask();
        }
    }

    fn ask(&mut self) {
        if let Some(predictor) = &mut self.predictor {
            predictor.consider(&mut self.timeline);
            if predictor.question.is_some() {
                self.motion = Motion::Paused;
            }
        }
    }
}
