//! The call stack, the source and the counters as lines of text.

use queens_checks::board::Square;
use queens_repair::replay::moves::{Action, Setting, Source};
use queens_repair::replay::scene::Scene;

use crate::show::narration::{OURS, progress};
use crate::terminal::{Abilities, Line, Size, style};

/// The columns of a pointer and a line's number.
const GUTTER: usize = 7;

/// The call stack, or at the end a solution that was missed.
pub fn side(scene: &Scene, setting: &Setting, height: usize, abilities: Abilities) -> Vec<Line> {
    let Some(ours) = setting.ours.as_ref().filter(|_| scene.is_end()) else {
        return stack(scene, height, abilities);
    };
    let row = |row| {
        let squares = (0..ours.size()).map(|col| ours.has_queen(Square { row, col }));
        let signs = squares.map(|has_queen| {
            if has_queen { abilities.glyph(" ♛", " Q") } else { abilities.glyph(" ·", " .") }
        });
        Line::new(String::from_iter(signs), style::PLAIN)
    };
    [Line::new(OURS, style::DIM)].into_iter().chain((0..ours.size()).map(row)).collect()
}

/// A heading and the calls, outermost first, so that a row's call stands beside that row.
fn stack(scene: &Scene, height: usize, abilities: Abilities) -> Vec<Line> {
    let mut lines = vec![Line::new("Call stack", style::DIM)];
    let room = height.saturating_sub(1).max(2);
    let hidden = if scene.stack.len() > room { scene.stack.len() - room + 1 } else { 0 };
    if hidden > 0 {
        lines.push(Line::new(format!("  ({hidden} earlier calls)"), style::DIM));
    }
    let shown = &scene.stack[hidden..];
    let widest = shown.iter().map(|frame| frame.call.chars().count()).max().unwrap_or(0);
    for (index, frame) in shown.iter().enumerate() {
        let innermost = index + 1 == shown.len();
        let tone = match frame.reached {
            _ if !innermost => style::PLAIN,
            Some(Action::Solution(_) | Action::Return(Some(true))) => style::GOOD,
            Some(Action::Refuse(_)) => style::BAD,
            _ => style::ACCENT,
        };
        let call = Line::new(pointer(innermost, abilities), style::ACCENT)
            .then(&frame.call, if innermost { style::BOLD } else { style::PLAIN });
        lines.push(call.padded(widest + 4).then(progress(frame), tone));
    }
    lines
}

/// A heading and the part of the source around the line that made the last move, which is shown whole.
pub fn source(
    scene: &Scene,
    sources: &[Source],
    Size { width, height }: Size,
    abilities: Abilities,
) -> Vec<Line> {
    let spot = scene.last.spot;
    let Some(source) = sources.get(spot.map_or(0, |spot| spot.source)).filter(|_| height >= 2)
    else {
        return Vec::new();
    };
    let current = spot.map(|spot| spot.line);
    let pieces =
        |text: &str, tone| Line::new(text, tone).folded(width.saturating_sub(GUTTER).max(1));
    let extra = current
        .and_then(|line| source.lines.get(line))
        .map_or(0, |text| pieces(text, style::PLAIN).len() - 1);
    let room = (height - 1).saturating_sub(extra).max(1);
    // The window moves by half its height at a time, so the text holds still inside a small loop.
    let stride = (room / 2).max(1);
    let first = (current.unwrap_or(0) / stride * stride).saturating_sub((room - stride) / 2);
    let first = first.min(source.lines.len().saturating_sub(room));
    let mut lines = vec![Line::new(&source.name, style::DIM)];
    for (index, text) in source.lines.iter().enumerate().skip(first).take(room) {
        let here = current == Some(index);
        let tone = match here {
            true if scene.last.fault.is_some() => style::BAD,
            true => style::ACCENT,
            false => style::PLAIN,
        };
        let number = format!("{:>3}  ", index + 1);
        let mut gutter = Some(Line::new(pointer(here, abilities), tone).then(number, style::DIM));
        let shown = pieces(text, tone).into_iter().take(if here { usize::MAX } else { 1 });
        lines.extend(
            shown.map(|piece| gutter.take().unwrap_or_default().padded(GUTTER).join(piece)),
        );
    }
    lines
}

pub fn counters(scene: &Scene) -> Line {
    let counters = [
        ("move", scene.index),
        ("tries", scene.tries),
        ("backtracks", scene.backtracks),
        ("solutions", scene.solutions),
    ];
    counters.into_iter().fold(Line::default(), |line, (name, count)| {
        line.then(name, style::DIM).then(format!(" {count}   "), style::BOLD)
    })
}

/// Two blocks side by side, the right one starting at `column`.
pub fn beside(left: Vec<Line>, column: usize, right: Vec<Line>) -> Vec<Line> {
    let height = left.len().max(right.len());
    let (mut left, mut right) = (left.into_iter(), right.into_iter());
    let row =
        |_| left.next().unwrap_or_default().padded(column).join(right.next().unwrap_or_default());
    (0..height).map(row).collect()
}

fn pointer(here: bool, abilities: Abilities) -> &'static str {
    if here { abilities.glyph("► ", "> ") } else { "  " }
}
