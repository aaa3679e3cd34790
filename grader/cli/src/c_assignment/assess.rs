//! Whether a program's output is right, and the first thing wrong with it if not.

use queens_checks::assess;
use queens_checks::board::Position;
use queens_checks::judge::Wrong;
use queens_checks::mistake::{self, Mistake};
use queens_checks::scheme::Deliverable;
use queens_checks::step::Purpose;
use queens_checks::steps::{self, Printout};
use queens_checks::text::counted;
use queens_checks::verdict::{Exhibit, Failure, Judgement, Verdict};

use super::board_line::SIZE;
use super::programs::CProgram;
use super::reader::{self, FoundBoards};
use super::running::{KEPT_MB, Outcome};

pub const MISTAKES: &str = include_str!("mistakes.md");
const QUOTED_LINES: usize = 12;
const QUOTED_COLUMNS: usize = 100;

/// The program's first check is the boards, and its second the format.
pub(super) fn judge(program: &CProgram, file: &str, outcome: &Outcome) -> Judgement {
    let reading = reader::read(&outcome.text);
    let wants_all = program.wants_all;
    let printout = if wants_all { Printout::All(SIZE) } else { Printout::One(SIZE) };
    let mut judgement = Judgement::unasked(program.checks(), Verdict::Passed);
    judgement.has_hung = outcome.crash.is_some_and(|crash| crash.is_slow());

    let (failed, mut failure) = if let Err(wrong) = boards(&reading, outcome, wants_all) {
        (0, wrong_boards(wrong, file, outcome))
    } else if let Err(wrong) = printout.assess_text(&outcome.text, Some(&reading.boards)) {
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
fn boards(reading: &FoundBoards, outcome: &Outcome, wants_all: bool) -> Result<(), Wrong> {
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
    if reading.boards.len() > if wants_all { 92 } else { 1 } {
        named("extra-boards", file)
    } else if !reading.is_in_digits {
        named("not-digits", file)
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
