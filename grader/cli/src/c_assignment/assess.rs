//! Whether a program's output is right, and the first thing wrong with it if not.

use std::collections::BTreeSet;

use queens_checks::assess;
use queens_checks::board::Position;
use queens_checks::judge::Wrong;
use queens_checks::mistake::{self, Mistake};
use queens_checks::scheme::Deliverable;
use queens_checks::step::Purpose;
use queens_checks::steps::{self, Printout};
use queens_checks::text::counted;
use queens_checks::verdict::{Exhibit, Failure, Got, Judgement, TABLE, Verdict};

use super::programs::CProgram;
use super::reader::{FoundBoards, SIZE, Style};
use super::running::{KEPT_MB, Outcome};

pub const MISTAKES: &str = include_str!("mistakes.md");
const SOLUTIONS: usize = 92;
const QUOTED_LINES: usize = 12;
const QUOTED_COLUMNS: usize = 100;

/// Judges what the program in this file, with this source, printed. Each check rests on the last.
pub(super) fn judge(
    program: &CProgram,
    (file, source): (&str, &str),
    outcome: &Outcome,
    reading: &FoundBoards,
) -> Judgement {
    let wants_all = program.wants_all;
    let printout = if wants_all { Printout::All(SIZE) } else { Printout::One(SIZE) };
    let mut judgement = Judgement::unasked(program.checks(), Verdict::Passed);
    judgement.has_hung = outcome.crash.is_some_and(|crash| crash.is_slow());

    let (failed, failure) = if let Err(mut wrong) = boards(reading, outcome, wants_all) {
        if reading.boards.is_empty() && source.replace(' ', "").contains("argv[1]") {
            wrong.symptom = "needs-argument";
        }
        judgement.checks[0].sizes = part_found(&reading.boards).filter(|_| wants_all);
        (0, wrong_boards(wrong, file, outcome))
    } else if let Err(wrong) = printout.assess_text(&outcome.text, Some(&reading.boards)) {
        let mistake = Some(format_mistake(&wrong, reading, file, wants_all));
        let failed = if reading.style == Style::Matrix { 2 } else { 1 };
        (failed, Failure { mistake, got: *wrong.got, ..Failure::default() })
    } else {
        judgement.checks.iter_mut().for_each(|check| check.passed = true);
        return judgement;
    };
    judgement.checks[..failed].iter_mut().for_each(|check| check.passed = true);
    let check = judgement.checks[failed].title.clone();
    let failure = Failure { check, exhibit: exhibit(program, file), ..failure };
    Judgement { verdict: Verdict::Failed(Box::new(failure)), ..judgement }
}

pub(super) fn as_stored(judgement: Judgement, program: &CProgram, file: &str) -> Judgement {
    let failure = Failure {
        check: judgement.checks[0].title.clone(),
        mistake: Some(named(TABLE, file)),
        exhibit: Exhibit {
            expected: "boards that a search finds".into(),
            ..exhibit(program, file)
        },
        got: Got { summary: "a board that is written out in the code".into(), ..Got::default() },
        ..Failure::default()
    };
    Judgement { verdict: Verdict::Failed(Box::new(failure)), ..judgement }
}

fn exhibit(program: &CProgram, file: &str) -> Exhibit {
    let expected = if program.wants_all {
        "each of the 92 solutions once, in any order, with an empty line between them"
    } else {
        "any one solution"
    };
    Exhibit {
        call: format!("{file}, compiled and run with 8 on its standard input"),
        expected: format!("{expected}. A board is 8 lines of 1s and 0s, one space apart"),
        ..Exhibit::default()
    }
}

/// How many of the 92 are there, and of how many: each board beyond 92 counts against them.
fn part_found(boards: &[Position]) -> Option<(u32, u32)> {
    let right =
        BTreeSet::from_iter(boards.iter().filter(|it| it.size() == SIZE && it.is_solution()));
    // Boards that are all there, beside a part of one, are not the whole answer.
    let all = boards.len().max(SOLUTIONS).max(right.len() + 1);
    (!right.is_empty()).then_some((right.len() as u32, all as u32))
}

/// A wrong answer's symptom is its entry in `mistakes.md`.
fn boards(reading: &FoundBoards, outcome: &Outcome, wants_all: bool) -> Result<(), Wrong> {
    if let Some(size) = reading.boards.first().map(Position::size).filter(|&size| size != SIZE) {
        let boards = counted(reading.boards.len(), "board");
        return Err(Wrong::new("other-size", format!("{boards} of {size} by {size}")));
    }
    if let Some(height) = reading.ragged.filter(|_| !outcome.is_cut) {
        return Err(Wrong::new("ragged", counted(height, "row") + " of 8 cells together"));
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
    let empty = Position::empty(SIZE);
    // A search for one solution may show its way there, but no attack.
    let answers = if wants_all { shown } else { &shown[shown.len() - 1..] };
    let mut judged = shown.iter().filter(|board| board.clash().is_some()).chain(answers);
    let each = judged.try_for_each(|board| assess::solution(&empty, board, &among));
    let all = each.and_then(|()| if wants_all { assess::each_once(&empty, shown) } else { Ok(()) });
    all.map_err(|mut wrong| {
        if wrong.symptom == "missed" {
            wrong.got.summary =
                format!("{} of the 92 solutions, without this one of ours", shown.len());
        }
        let symptom = match wrong.symptom {
            "attack" => "allows-attacks",
            "repeated" => "repeats",
            "missed" if shown.len() == 1 => "stops-at-first",
            "missed" | "none found" => "misses-some",
            _ if wrong.got.drawing.as_ref().is_some_and(|it| it.is_bare()) => "empty-board",
            _ => "too-few-queens",
        };
        Wrong { symptom, ..wrong }
    })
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

fn format_mistake(wrong: &Wrong, reading: &FoundBoards, file: &str, wants_all: bool) -> Mistake {
    let general = named("format", file);
    if reading.boards.len() > if wants_all { SOLUTIONS } else { 1 } {
        named("extra-boards", file)
    } else if reading.style != Style::Matrix {
        let id = match reading.style {
            Style::List => "not-drawn",
            Style::Unbroken => "rows-run-together",
            _ => "not-digits",
        };
        named(id, file)
    } else if [Printout::UNNAMED, "boards-missing", "line-breaks"].contains(&wrong.symptom) {
        general
    } else {
        // The printer's own hints speak of Rust.
        let printers = steps::with_purpose(Purpose::Printer).text.mistakes;
        Mistake { hint: general.hint, keeps: None, ..mistake::named(printers, wrong.symptom, file) }
    }
}

fn named(id: &str, detail: &str) -> Mistake {
    mistake::named(MISTAKES, id, detail)
}
