//! The words for a scene. The terminal and the page share them.

use queens_checks::text::counted;
use queens_repair::replay::moves::{Action, Setting};
use queens_repair::replay::scene::{Frame, Scene};
use queens_repair::replay::words::attack;

/// Above a solution that the student's answer lacks.
pub const OURS: &str = "Our solution, which you missed";

/// One sentence or two on the last move.
pub fn caption(scene: &Scene, setting: &Setting) -> String {
    match &scene.last.action {
        Action::Start if let Some(notice) = setting.notice => notice.into(),
        Action::Start => match scene.position.queens().len() {
            0 => "The board is empty.".into(),
            given => format!("The board starts with {}.", counted(given, "given queen")),
        },
        Action::Call(call) => match scene.stack.iter().nth_back(1) {
            Some(caller) => format!("{} calls {call}.", caller.call),
            None => format!("{call} begins."),
        },
        Action::Return(value) => returning(scene, *value),
        Action::Refuse(square) => match scene.attacker() {
            Some(queen) => format!("{square} is refused: {}.", attack(queen, *square)),
            None => format!("{square} is refused."),
        },
        Action::Approve(square) => format!("is_safe says that {square} is safe."),
        Action::Place(square) => format!("Place a queen on {square}."),
        Action::TakeBack(square) => format!("Backtrack: the queen on {square} comes off."),
        Action::Switch(_) => "The search goes on with another board.".into(),
        Action::Solution(number) => {
            let of_total =
                setting.total.get().map(|total| format!(" of {total}")).unwrap_or_default();
            let again = if scene.repeat { " again" } else { "" };
            format!("Base case: every row has a queen. This is solution {number}{of_total}{again}.")
        }
        Action::End(ending) => ending.to_string(),
    }
}

fn returning(scene: &Scene, value: Option<bool>) -> String {
    let mut calls = scene.stack.iter().rev().map(|frame| &frame.call);
    let call = calls.next().map_or("The call", |call| call);
    let value = value.map(|value| format!(" {value}")).unwrap_or_default();
    let to_caller = calls.next().map(|caller| format!(" to {caller}")).unwrap_or_default();
    if scene.dead_end {
        format!("Dead end: {call} found no safe square, and returns{value}{to_caller}.")
    } else {
        format!("{call} returns{value}{to_caller}.")
    }
}

/// The place that a call has reached.
pub fn progress(frame: &Frame) -> String {
    match frame.reached {
        Some(Action::Refuse(square)) => format!("refused {square}"),
        Some(Action::Approve(square)) => format!("{square} is safe"),
        Some(Action::Place(square)) => format!("queen on {square}"),
        Some(Action::TakeBack(square)) => format!("took back {square}"),
        Some(Action::Solution(_)) => "base case".into(),
        Some(Action::Return(Some(value))) => format!("returns {value}"),
        Some(Action::Return(None)) => "returns".into(),
        _ => String::new(),
    }
}
