//! The replay as one web page that needs nothing else.

mod trace;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use queens_checks::svg;
use queens_repair::replay::moves::Replay;

use crate::show::narration::OURS;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str =
    concat!(include_str!("board.js"), include_str!("tree.js"), include_str!("player.js"));

pub fn write(path: &Path, replay: Replay) -> Result<()> {
    let name = path.display();
    ensure!(
        path.symlink_metadata().is_err() || is_replay(path),
        "{name} exists and is not a replay, so it was left alone: choose another name"
    );
    let size = replay.setting.given.size();
    let ours = replay.setting.ours.iter().map(|ours| {
        let queens: String = ours.queens().iter().map(|&queen| svg::queen(queen, "")).collect();
        let (view_box, board) = (svg::view_box(size), svg::squares(size) + &svg::numbers(size));
        format!(r#"<h2>{OURS}</h2><svg class="board" role="img" aria-label="{OURS}" viewBox="{view_box}">{board}{queens}</svg>"#)
    });
    let ours: String = ours.collect();
    let trace = trace::record(replay);
    // Without a `<`, no text in the trace can close its script element.
    let json = trace.json.replace('<', "\\u003c");
    let page = TEMPLATE
        .replacen("/* style */", &[svg::STYLE, STYLE].concat(), 1)
        .replacen("/* view box */", &svg::view_box(size), 1)
        .replacen("/* crown */", svg::CROWN, 1)
        .replacen("/* board */", &(svg::squares(size) + &svg::numbers(size)), 1)
        .replacen("/* ours */", &ours, 1)
        .replacen("/* script */", SCRIPT, 1)
        .replacen("/* trace */", &json, 1);
    fs::write(path, page).with_context(|| format!("cannot write {name}"))?;
    let extent = if trace.whole { "all" } else { "the first" };
    println!("Wrote {name}, with {extent} {} moves. Open it in a browser.", trace.moves);
    Ok(())
}

/// A replay is known by its first line, which names this program.
fn is_replay(path: &Path) -> bool {
    let mark = TEMPLATE.lines().next().unwrap_or(TEMPLATE).as_bytes();
    let mut start = vec![0; mark.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == mark
}
