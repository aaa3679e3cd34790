//! The replay for a pipe or a file: one plain frame for each move.

use std::io::{self, BufWriter, Write};

use queens_repair::replay::moves::{Replay, cut_short};
use queens_repair::replay::scene::Scene;

use super::view;
use crate::console::ignore_closed_pipe;
use crate::terminal::Abilities;

/// Size 8's whole search fits, and a search with no end in sight does not fill a disk.
const MOST_FRAMES: u64 = 50_000;

/// Prints the frames. At each solution it takes one of `answers`, and ends if that is `0`.
pub fn print(replay: Replay, answers: impl Iterator<Item = String>) -> io::Result<()> {
    ignore_closed_pipe(write(&mut BufWriter::new(io::stdout().lock()), replay, answers))
}

fn write(
    out: &mut impl Write,
    Replay { setting, mut moves }: Replay,
    mut answers: impl Iterator<Item = String>,
) -> io::Result<()> {
    let abilities = Abilities { color: false, ..Abilities::detect() };
    let mut scene = Scene::start(&setting.given);
    writeln!(out, "{}", setting.title)?;
    if let Some(notice) = setting.notice {
        writeln!(out, "{notice}")?;
    }
    while !scene.is_end() {
        let next = match scene.index {
            MOST_FRAMES => Some(cut_short(MOST_FRAMES, &mut moves)),
            _ => moves.next(),
        };
        let Some(next) = next else { break };
        scene.apply(next);
        writeln!(out)?;
        for line in view::frame(&scene, &setting, abilities) {
            writeln!(out, "{}", line.render(abilities).trim_end())?;
        }
        if scene.is_solution() {
            out.flush()?;
            if answers.next().is_some_and(|answer| answer.trim() == "0") {
                break;
            }
        }
    }
    out.flush()
}
