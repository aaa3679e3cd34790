//! How a replay is laid out in a terminal.

mod board;
mod panels;

use board::{BoardView, Scale};
use queens_repair::replay::moves::Setting;
use queens_repair::replay::scene::Scene;

use super::narration::caption;
use super::player::{Goal, Motion, Player};
use crate::terminal::{Abilities, Line, Size, style};

/// The columns between the board and the stack.
const GAP: usize = 3;

/// The fewest columns in which the stack can be read.
const STACK_WIDTH: usize = 34;

/// The columns that a source needs in order to stand beside the board.
const SOURCE_WIDTH: usize = 54;

/// The rows that are never the board's: title, counters, caption and keys.
const FIXED_ROWS: usize = 6;

/// The whole screen.
pub fn screen(player: &Player, window: Size, abilities: Abilities) -> Vec<Line> {
    let (scene, setting) = (player.scene(), &player.setting);
    let size = setting.given.size();
    let Some(scale) = scale_for(size, window) else { return too_small(size, window) };
    let question = player.predictor.as_ref().and_then(|predictor| predictor.question.as_ref());
    let cursor = question.map(|question| question.cursor);
    let board = BoardView { scene, given: &setting.given, cursor, abilities };
    let (column, board_rows) = (scale.columns(size) + GAP, scale.rows(size));

    // Rows to spare go first to the legend and the stack, and the rest to the source.
    let roomy = window.height >= FIXED_ROWS + board_rows + 3;
    let mut lines = vec![title(player, window.width)];
    let mut board_lines = board.lines(scale);
    let mut story = story(player, window.width);
    story.resize(story.len().max(2), Line::default());
    story.insert(0, panels::counters(scene));
    if roomy {
        lines.push(Line::default());
        board_lines.extend([Line::default(), Line::default()]);
    }
    let footer = keys(player, abilities);
    let room = window.height.saturating_sub(lines.len() + story.len() + footer.len());

    let stack_rows = (size + 2).min(room);
    let source_beside = window.width >= column + SOURCE_WIDTH && board_rows >= stack_rows + 8;
    let mut side = panels::side(scene, setting, stack_rows, abilities);
    if source_beside {
        side.resize(stack_rows + 1, Line::default());
        side.extend(panels::source(
            scene,
            &setting.sources,
            Size { width: window.width - column, height: board_rows - side.len() },
            abilities,
        ));
    }
    let mut stage = panels::beside(board_lines, column, side);
    if roomy && cursor.is_none() {
        stage[board_rows + 1] = Line::new(format!("    {}", board.legend()), style::DIM);
    }
    stage.truncate(room);
    let below = if source_beside { 0 } else { room - stage.len() };
    let below = if below > 4 { below - 1 } else { below };
    lines.extend(stage);
    lines.extend(story);
    lines.extend(panels::source(
        scene,
        &setting.sources,
        Size { height: below, ..window },
        abilities,
    ));
    lines.resize(window.height - footer.len(), Line::default());
    lines.extend(footer);
    lines
}

/// One scene for a pipe or a file.
pub fn frame(scene: &Scene, setting: &Setting, abilities: Abilities) -> Vec<Line> {
    let size = setting.given.size();
    let board = BoardView { scene, given: &setting.given, cursor: None, abilities };
    let stack = panels::side(scene, setting, size + 3, abilities);
    let mut lines = vec![panels::counters(scene)];
    lines.extend(panels::beside(
        board.lines(Scale::NORMAL),
        Scale::NORMAL.columns(size) + GAP,
        stack,
    ));
    lines.extend(
        panels::source(scene, &setting.sources, Size { width: usize::MAX, height: 2 }, abilities)
            .into_iter()
            .filter(|_| scene.last.spot.is_some()),
    );
    lines.extend(narration(scene, setting, usize::MAX));
    lines
}

fn scale_for(size: usize, window: Size) -> Option<Scale> {
    let fits = |scale: Scale, columns: usize, rows: usize| {
        scale.columns(size) + GAP + columns <= window.width
            && scale.rows(size) + rows <= window.height
    };
    let large_beside_source = fits(Scale::LARGE, SOURCE_WIDTH, FIXED_ROWS + 3) && size >= 5;
    if large_beside_source || fits(Scale::LARGE, STACK_WIDTH + 8, FIXED_ROWS + 11) {
        return Some(Scale::LARGE);
    }
    [Scale::NORMAL, Scale::NARROW].into_iter().find(|&scale| fits(scale, STACK_WIDTH, FIXED_ROWS))
}

fn too_small(size: usize, window: Size) -> Vec<Line> {
    let columns = Scale::NARROW.columns(size) + GAP + STACK_WIDTH;
    let rows = Scale::NARROW.rows(size) + FIXED_ROWS;
    let text = format!(
        "A board of size {size} needs a window of {columns} columns and {rows} rows. This one has \
         {} and {}.\nMake it larger, or press q and use --html FILE.",
        window.width, window.height
    );
    Line::wrap(&text, style::PLAIN, window.width)
}

fn title(player: &Player, width: usize) -> Line {
    let speed = player.moves_per_second();
    let state = match (player.motion, &player.predictor) {
        (Motion::Seeking(Goal::Backtrack), _) => "looking for a backtrack".into(),
        (Motion::Seeking(Goal::Solution), _) => "looking for a solution".into(),
        (Motion::Seeking(Goal::End), _) => "going to the end".into(),
        (_, Some(score)) => format!("predict: {} of {} right", score.right, score.asked),
        (Motion::Playing(_), None) => format!("playing, {speed}/s"),
        (Motion::Paused, None) => format!("paused, {speed}/s"),
    };
    spread(Line::new(&player.setting.title, style::BOLD), Line::new(state, style::ACCENT), width)
}

/// One text at each edge, or the left one alone if both do not fit.
fn spread(left: Line, right: Line, width: usize) -> Line {
    match width.checked_sub(right.width() + 1).filter(|&column| column > left.width()) {
        Some(column) => left.padded(column).join(right),
        None => left,
    }
}

/// What the user reads under the board.
fn story(player: &Player, width: usize) -> Vec<Line> {
    let scene = player.scene();
    let predictor = player.predictor.as_ref();
    let asking = predictor.is_some_and(|predictor| predictor.question.is_some());
    let mut lines = if asking {
        let question = "Where does the next queen go? Or does the search backtrack?";
        Line::wrap(question, style::ACCENT, width)
    } else {
        narration(scene, &player.setting, width)
    };
    if scene.is_solution() {
        lines.push(Line::new("Press 1 for the next solution, or 0 to end.", style::PLAIN));
    } else if let Some(verdict) = predictor.and_then(|predictor| predictor.verdict.as_ref()) {
        let tone = if verdict.right { style::GOOD } else { style::BAD };
        let (label, tone) = if asking { ("Your last answer? ", style::DIM) } else { ("", tone) };
        lines.extend(Line::wrap(&format!("{label}{}", verdict.text), tone, width));
    }
    lines
}

fn narration(scene: &Scene, setting: &Setting, width: usize) -> Vec<Line> {
    let tone = if scene.is_solution() { style::GOOD } else { style::BOLD };
    let mut lines = Line::wrap(&caption(scene, setting), tone, width);
    if let Some(fault) = &scene.last.fault {
        lines.extend(Line::wrap(fault, style::BAD, width));
    }
    lines
}

fn keys(player: &Player, abilities: Abilities) -> [Line; 2] {
    let asking = player.predictor.as_ref().is_some_and(|predictor| predictor.question.is_some());
    let toggle = if player.motion == Motion::Paused { "play " } else { "pause" };
    let rows: [&[(&str, &str)]; 2] = if asking {
        [
            &[("arrows", "choose a square"), ("enter", "it goes here"), ("b", "it backtracks")],
            &[("p", "stop predicting"), ("q", "quit")],
        ]
    } else {
        let step = abilities.glyph("← →", "left right");
        [
            &[("space", toggle), (step, "step"), ("+ -", "speed"), ("p", "predict"), ("q", "quit")],
            &[("b", "next backtrack"), ("s", "next solution"), ("e", "end"), ("r", "rewind")],
        ]
    };
    rows.map(|row| {
        row.iter().fold(Line::default(), |line, (key, meaning)| {
            line.then(key, style::ACCENT).then(format!(" {meaning}   "), style::DIM)
        })
    })
}
