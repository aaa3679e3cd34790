//! Figures of the call stack in the warm-up's two examples.

use super::canvas::{Canvas, Figure};

/// `factorial(n)` at its base case.
pub fn factorial(n: usize) -> Figure {
    let frame = |n: usize| match n {
        0 => ("factorial(0)".into(), "the base case: returns 1".into()),
        _ => (
            format!("factorial({n})"),
            format!("waits, then returns {n} × {}", (1..n).product::<usize>()),
        ),
    };
    let description = format!(
        "The calls of factorial for {n} down to 1 are waiting, and the call for 0 returns 1"
    );
    stack((0..=n).rev().map(frame).collect(), "Each call has its own n.", description)
}

/// `flips(n)` as it prints its second word.
pub fn flips(n: usize) -> Figure {
    let word = "H".repeat(n - 1) + "T";
    let waiting = (1..=n)
        .rev()
        .zip(word.chars())
        .map(|(left, side)| (format!("flips({left}, …)"), format!("pushed {side}, and waits")));
    let frames = waiting.chain([("flips(0, …)".into(), format!("the base case: prints {word}"))]);
    let description = format!(
        "{n} calls of flips have each pushed a letter and are waiting, and the last prints {word}"
    );
    stack(frames.collect(), &format!("They share one so_far: \"{word}\"."), description)
}

/// Each frame is a call and what it is doing. The last is running.
fn stack(frames: Vec<(String, String)>, caption: &str, description: String) -> Figure {
    const WIDTH: i32 = 440;
    let (mut canvas, mut top) = (Canvas::default(), 46);
    canvas.text("quiet", (WIDTH / 2, 24), "the call stack, oldest call first");
    for (index, (call, state)) in frames.iter().enumerate() {
        let (frame, tone) = if index + 1 == frames.len() {
            ("frame solved", "small end good")
        } else {
            ("frame", "small end")
        };
        canvas.rect(frame, (16, top), (WIDTH - 32, 38));
        canvas.text("code start", (28, top + 19), call);
        canvas.text(tone, (WIDTH - 28, top + 19), state);
        top += 46;
    }
    canvas.text("quiet", (WIDTH / 2, top + 14), caption);
    canvas.finish((WIDTH, top + 40), description)
}
