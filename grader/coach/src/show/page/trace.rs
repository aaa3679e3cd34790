//! Every scene of a replay, worked out here so that the page has only to look them up.
//!
//! Scenes repeat their texts, boards and outer calls, so each of those is stored once, in a table,
//! and named by its place there. The `Trace` type in `player.js` describes the result.

use std::collections::HashMap;
use std::hash::Hash;

use nojson::{DisplayJson, Json};
use queens_checks::board::{Position, Square};
use queens_repair::replay::moves::{Action, Replay, Setting, cut_short};
use queens_repair::replay::scene::{Cell, Scene};

use crate::show::narration::{caption, progress};

/// The trace stops when its tables reach this size, which keeps a page under 2 MB.
const MOST_BYTES: usize = 1_800_000;

/// Stands for "none" where the trace has numbers.
const NONE: i64 = -1;

pub struct Trace {
    pub json: String,
    pub moves: u64,
    /// Whether the search's end is in it.
    pub whole: bool,
}

pub fn record(Replay { setting, mut moves }: Replay) -> Trace {
    let mut tables = Tables::default();
    let mut scene = Scene::start(&setting.given);
    tables.add(&scene, &setting);
    while tables.bytes() < MOST_BYTES
        && let Some(next) = moves.next()
    {
        scene.apply(next);
        tables.add(&scene, &setting);
    }
    let (shown, whole) = (scene.index, scene.is_end());
    if !whole {
        scene.apply(cut_short(shown, &mut moves));
        tables.add(&scene, &setting);
    }
    let sources = setting.sources.iter().map(|source| {
        nojson::object(|json| {
            json.member("name", &source.name)?;
            json.member("lines", &source.lines)
        })
    });
    let head = nojson::object(|json| {
        json.member("title", &setting.title)?;
        json.member("size", setting.given.size())?;
        json.member("sources", Vec::from_iter(sources.clone()))
    });
    let Tables { texts, boards, frames, scenes, .. } = tables;
    let json = format!(
        r#"{{"setting":{head},"texts":[{}],"boards":[{}],"frames":[{}],"scenes":[{scenes}]}}"#,
        texts.json, boards.json, frames.json,
    );
    Trace { json, moves: shown, whole }
}

/// The rows of a JSON array, each stored once.
struct Table<K> {
    places: HashMap<K, i64>,
    json: String,
}

impl<K> Default for Table<K> {
    fn default() -> Self {
        Table { places: HashMap::new(), json: String::new() }
    }
}

impl<K: Eq + Hash> Table<K> {
    fn place(&mut self, key: K, row: impl FnOnce(&K) -> String) -> i64 {
        let next = self.places.len() as i64;
        *self.places.entry(key).or_insert_with_key(|key| {
            append(&mut self.json, &row(key));
            next
        })
    }
}

fn append(rows: &mut String, row: &str) {
    if !rows.is_empty() {
        rows.push(',');
    }
    rows.push_str(row);
}

fn json(value: impl DisplayJson) -> String {
    Json(value).to_string()
}

#[derive(Default)]
struct Tables {
    texts: Table<String>,
    boards: Table<Position>,
    frames: Table<[i64; 3]>,
    scenes: String,
    /// The last scene's frames, outermost first.
    stack: Vec<i64>,
}

impl Tables {
    fn bytes(&self) -> usize {
        self.texts.json.len() + self.boards.json.len() + self.frames.json.len() + self.scenes.len()
    }

    fn text(&mut self, text: String) -> i64 {
        self.texts.place(text, |text| json(text))
    }

    fn add(&mut self, scene: &Scene, setting: &Setting) {
        let size = setting.given.size();
        let index = |square: Option<Square>| {
            let on_board = square.filter(|square| square.row < size && square.col < size);
            on_board.map_or(NONE, |square| (square.row * size + square.col) as i64)
        };
        let kind = match scene.last.action {
            Action::Refuse(_) => 1,
            Action::Approve(_) => 2,
            Action::Place(_) => 3,
            Action::TakeBack(_) => 4,
            Action::Solution(_) => 5,
            _ => 0,
        };
        let (source, line) =
            scene.last.spot.map_or((0, NONE), |spot| (spot.source, spot.line as i64));
        let row = json([
            kind,
            self.board(scene, &setting.given),
            self.innermost_frame(scene),
            self.text(caption(scene, setting)),
            index(scene.focus()),
            index(scene.attacker()),
            source as i64,
            line,
            scene.tries as i64,
            scene.backtracks as i64,
            scene.solutions as i64,
            scene.last.fault.as_ref().map_or(NONE, |fault| self.text(fault.to_string())),
        ]);
        append(&mut self.scenes, &row);
    }

    /// The boards are also the search tree: each names the board that it grew from.
    fn board(&mut self, scene: &Scene, given: &Position) -> i64 {
        let position = &scene.position;
        if let Some(&place) = self.boards.places.get(position) {
            return place;
        }
        let newest_first = scene.focus().into_iter().chain(position.queens().iter().rev().copied());
        let mut parents =
            newest_first.filter_map(|queen| self.boards.places.get(&position.without(queen)));
        let parent = parents.next().copied().unwrap_or(if scene.index == 0 { NONE } else { 0 });
        let letters =
            Square::all(given.size()).zip(scene.cells()).map(|(square, cell)| match cell {
                Cell::Free => '.',
                Cell::Threatened => 'x',
                Cell::Queen if given.has_queen(square) => 'G',
                Cell::Queen => 'Q',
            });
        self.boards.place(position.clone(), |_| {
            json([&parent as &dyn DisplayJson, &letters.collect::<String>()])
        })
    }

    /// Only the innermost call can have changed since the last scene.
    fn innermost_frame(&mut self, scene: &Scene) -> i64 {
        let Some(frame) = scene.stack.last() else { return NONE };
        self.stack.truncate(scene.stack.len() - 1);
        let caller = self.stack.last().copied().unwrap_or(NONE);
        let key = [caller, self.text(frame.call.to_string()), self.text(progress(frame))];
        let place = self.frames.place(key, |key| json(key));
        self.stack.push(place);
        place
    }
}
