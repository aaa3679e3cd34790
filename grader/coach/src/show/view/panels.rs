//! The call stack, the source and the counters as lines of text.

use queens_repair::replay::moves::{Action, Source};
use queens_repair::replay::scene::Scene;

use crate::show::narration::progress;
use crate::terminal::{Abilities, Line, style};

/// A heading and the calls, outermost first, so that a row's call stands beside that row.
pub fn stack(scene: &Scene, height: usize, abilities: Abilities) -> Vec<Line> {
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

/// A heading and the part of the source around the line that made the last move.
pub fn source(scene: &Scene, sources: &[Source], height: usize, abilities: Abilities) -> Vec<Line> {
    let spot = scene.last.spot;
    let Some(source) = sources.get(spot.map_or(0, |spot| spot.source)).filter(|_| height >= 2)
    else {
        return Vec::new();
    };
    let (current, room) = (spot.map(|spot| spot.line), height - 1);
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
        lines.push(
            Line::new(pointer(here, abilities), tone).then(number, style::DIM).then(text, tone),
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
