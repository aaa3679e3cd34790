//! Whether a program's output is right, and the first thing wrong with it if not.

use std::collections::BTreeSet;

use queens_checks::board::Position;
use queens_checks::drawing::Drawing;
use queens_checks::judge::Wrong;
use queens_checks::mistake::Mistake;
use queens_checks::search;
use queens_checks::step::Step;
use queens_checks::steps::classic;
use queens_checks::verdict::{Exhibit, Failure, Judgement, Verdict};

use super::named;
use super::reader::{self, Reading};
use super::row::SIZE;
use super::running::{KEPT_MB, Outcome};

const QUOTED_LINES: usize = 12;
const QUOTED_COLUMNS: usize = 100;

/// The step's first check is the boards, and its second the format.
pub(super) fn judge(step: &'static Step, file: &str, outcome: &Outcome) -> Judgement {
    let reading = reader::read(&outcome.text);
    let wants_all = classic::wants_all(step);
    let mut judgement = step.exam(0).unasked(Verdict::Passed);
    judgement.has_hung = outcome.crash.is_some_and(|crash| crash.is_slow());

    let (failed, mut failure) = if let Err(wrong) = boards(&reading, outcome, wants_all) {
        (0, wrong_boards(wrong, file, outcome))
    } else if let Err(wrong) = classic::assess_format(step, &outcome.text, &reading.boards) {
        let mistake = Some(format_mistake(&wrong, &reading, file, wants_all));
        (1, Failure { mistake, got: *wrong.got, ..Failure::default() })
    } else {
        judgement.checks.iter_mut().for_each(|check| check.passed = true);
        return judgement;
    };
    judgement.checks[0].passed = failed > 0;
    failure.check = judgement.checks[failed].title.clone();
    let expected = if wants_all {
        "each of the 92 solutions once, in any order, with an empty line between them"
    } else {
        "any one solution"
    };
    failure.exhibit = Exhibit {
        call: format!("{file}, compiled and run with 8 on its standard input"),
        expected: format!("{expected}. A board is 8 lines of 1s and 0s, one space apart"),
        ..Exhibit::default()
    };
    judgement.verdict = Verdict::Failed(Box::new(failure));
    judgement
}

/// A wrong answer's symptom is its entry in `mistakes.md`.
fn boards(reading: &Reading, outcome: &Outcome, wants_all: bool) -> Result<(), Wrong> {
    if let Some(height) = reading.ragged.filter(|_| !outcome.is_cut) {
        let rows = if height == 1 { "row" } else { "rows" };
        return Err(Wrong::new("ragged", format!("{height} {rows} of 8 cells together")));
    }
    let shown = match &reading.boards[..] {
        [] if outcome.text.trim().is_empty() => return Err(Wrong::new("silent", "no output")),
        [] => return Err(Wrong::new("no-board", "text with no board of 8 by 8 in it")),
        // The board before the search began.
        [first, rest @ ..] if first.queens().is_empty() && !rest.is_empty() => rest,
        all => all,
    };
    let total = reading.boards.len();
    let among =
        if total == 1 { "a board".into() } else { format!("{total} boards, among them one") };
    if let Some((board, (attacker, victim))) = shown.iter().find_map(|b| Some((b, b.clash()?))) {
        let line = attacker.line_to(victim).map_or("line", |line| line.name());
        let summary = format!("{among} where {attacker} attacks {victim} along a {line}");
        let drawing = Drawing { attacker: Some(attacker), ..Drawing::marking(board, victim) };
        return Err(Wrong::new("allows-attacks", summary).drawn(drawing));
    }
    // A search for one solution may show its way there.
    let answers = if wants_all { shown } else { &shown[shown.len() - 1..] };
    if let Some(board) = answers.iter().find(|board| !board.is_solution()) {
        let queens = board.queens().len();
        let id = if queens == 0 { "empty-board" } else { "too-few-queens" };
        let summary = format!("{among} with {queens} of the 8 queens");
        return Err(Wrong::new(id, summary).drawn(Drawing::plain(board)));
    }
    if wants_all { each_once(shown) } else { Ok(()) }
}

fn each_once(solutions: &[Position]) -> Result<(), Wrong> {
    let total = solutions.len();
    let mut seen = BTreeSet::new();
    if let Some(repeated) = solutions.iter().find(|&board| !seen.insert(board)) {
        let times = solutions.iter().filter(|&board| board == repeated).count();
        let summary = format!("{total} boards, among them this one {times} times");
        return Err(Wrong::new("repeats", summary).drawn(Drawing::plain(repeated)));
    }
    let all = search::solutions(&Position::empty(SIZE));
    let Some(missed) = all.iter().find(|board| !seen.contains(board)) else { return Ok(()) };
    let id = if total == 1 { "stops-at-first" } else { "misses-some" };
    let summary = format!("{total} of the 92 solutions, without this one");
    Err(Wrong::new(id, summary).drawn(Drawing::plain(missed)))
}

fn wrong_boards(wrong: Wrong, file: &str, outcome: &Outcome) -> Failure {
    let mut failure = Failure { got: *wrong.got, ..Failure::default() };
    if outcome.is_cut {
        failure.got.summary += &format!(", in the first {KEPT_MB} MB of a flood of output");
    }
    if let Some((what, id)) = outcome.describe_crash() {
        failure.got.summary += &format!(". Then the program {what}");
        failure.trap = Some(named(id, file));
    }
    // Where boards are only lacking, the way that the program ended is the reason.
    let is_lack = ["silent", "no-board", "ragged", "stops-at-first", "misses-some"];
    if outcome.crash.is_none() || !is_lack.contains(&wrong.symptom) {
        failure.mistake = Some(named(wrong.symptom, file));
    }
    if failure.got.drawing.is_none() {
        let lines = outcome.text.lines().take(QUOTED_LINES);
        let shortened = lines.map(|line| line.chars().take(QUOTED_COLUMNS).collect::<String>());
        failure.printed = shortened.collect::<Vec<_>>().join("\n");
    }
    failure
}

fn format_mistake(wrong: &Wrong, reading: &Reading, file: &str, wants_all: bool) -> Mistake {
    let general = named("format", file);
    if reading.boards.len() > if wants_all { 92 } else { 1 } {
        named("extra-boards", file)
    } else if !reading.is_in_digits {
        named("not-digits", file)
    } else {
        // The printer's own hints speak of Rust.
        let known = classic::format_mistake(wrong, file);
        known.map_or(general.clone(), |known| Mistake { hint: general.hint, ..known })
    }
}
