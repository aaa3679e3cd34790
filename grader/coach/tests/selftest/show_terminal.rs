//! `queens show` on a real pseudo-terminal.

use insta::assert_snapshot;
use rustix::process::Signal;

use crate::support::pty::{CTRL_C, LEFT, RIGHT, Terminal, command};

/// Stops the replay, which starts by playing, at an exact move.
fn go_to(terminal: &mut Terminal, index: usize) -> String {
    terminal.wait_for("Call stack");
    terminal.press("r").wait_for("paused");
    terminal.press(&RIGHT.repeat(index)).wait_for(&format!("move {index} "))
}

fn is_coloured(terminal: &Terminal) -> bool {
    let mut cells =
        (0..24).flat_map(|row| (0..80).filter_map(move |col| terminal.screen().cell(row, col)));
    cells.any(|cell| [cell.fgcolor(), cell.bgcolor()] != [vt100::Color::Default; 2])
}

#[test]
fn a_refusal_shows_the_attacking_queen() {
    let mut terminal = Terminal::open(&["show", "8"]);
    assert_snapshot!(go_to(&mut terminal, 29));
    assert!(is_coloured(&terminal));
}

#[test]
fn a_large_window_gets_a_large_board() {
    let mut terminal = Terminal::run(command(&["show", "6"]), 110, 30);
    assert_snapshot!(go_to(&mut terminal, 28));
}

#[test]
fn a_plain_terminal_gets_ascii_without_colour() {
    let plain = command(&["show", "4"]).env("LC_ALL", "C").env("NO_COLOR", "1");
    let mut terminal = Terminal::run(plain, 80, 24);
    assert_snapshot!(go_to(&mut terminal, 12));
    assert!(!is_coloured(&terminal));
}

#[test]
fn it_asks_for_a_size_and_stops_at_each_solution() {
    let mut terminal = Terminal::open(&["show"]);
    terminal.wait_for("Board size");
    terminal.press("four\n").wait_for("whole number");
    terminal.press("4\n").wait_for("playing");
    assert_snapshot!(terminal.press("+++++").wait_for("solution 1 of 2"));
    terminal.press("1").wait_for("solution 2 of 2");
    assert!(terminal.press("0").finish().success());
    assert!(terminal.is_restored());
}

#[test]
fn size_3_plays_to_no_solution() {
    let mut terminal = Terminal::open(&["show", "3"]);
    terminal.wait_for("playing");
    terminal.press("+++++").wait_for("Solution does not exist");
}

#[test]
fn stepping_back_shows_the_same_screens_again() {
    let mut terminal = Terminal::open(&["show", "8"]);
    terminal.wait_for("playing");
    let solution = terminal.press("s").wait_for("solution 1 of 92");
    // The way back from move 1201 passes the scene that was saved at move 1024.
    terminal.press(&LEFT.repeat(200)).wait_for("move 1001 ");
    assert_eq!(terminal.press(&RIGHT.repeat(200)).wait_for("move 1201 "), solution);

    let backtrack = terminal.press("rb").wait_for("backtracks 1 ");
    assert!(backtrack.contains("Backtrack: the queen on (4, 3) comes off."), "{backtrack}");
    terminal.press(LEFT).wait_for("Dead end: search(row 5)");
    terminal.press("e").wait_for("It found 92 solutions.");
}

#[test]
fn a_long_search_forgets_only_its_oldest_moves() {
    let mut terminal = Terminal::open(&["show", "10"]);
    terminal.wait_for("playing");
    terminal.press("e").wait_for("tries 348150   backtracks 35538   solutions 724");
    terminal.press(LEFT).wait_for("search(row 0) returns.");
    terminal.press("r").wait_for("move 193024 ");
}

#[test]
fn predictions_are_asked_for_and_scored() {
    let mut terminal = Terminal::open(&["show", "4"]);
    go_to(&mut terminal, 3);
    assert_snapshot!(terminal.press("+++p").wait_for("Where does the next queen go?"));
    let verdict = terminal.press(RIGHT).press("\r").wait_for(" 2 [?]");
    assert!(verdict.contains("No: the next queen goes on (1, 2). (1, 1) is not safe"), "{verdict}");
    terminal.press("b").wait_for("Right: the search backtracks.");
    terminal.wait_for("predict: 1 of 2 right");
}

#[test]
fn a_huge_board_starts_at_once_and_a_jump_can_be_interrupted() {
    let mut terminal = Terminal::open(&["show", "30"]);
    terminal.wait_for("needs a window of 100 columns and 37 rows");
    terminal.resize(100, 37).wait_for("Call stack");
    terminal.press("s").wait_for("looking for a solution");
    terminal.press(" ").wait_for("paused");
}

#[test]
fn the_terminal_is_restored_however_the_program_ends() {
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP), Some(Signal::INT)] {
        let mut terminal = Terminal::open(&["show", "5"]);
        terminal.wait_for("Call stack");
        assert!(!terminal.is_restored());
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.press(CTRL_C),
        };
        terminal.finish();
        assert!(terminal.is_restored(), "after {signal:?}");
    }
}

#[test]
fn no_keys_in_any_window_bring_it_down() {
    let mut random = fastrand::Rng::with_seed(8);
    let keys = [LEFT, RIGHT, "\x1b[A", "\x1b[B", " ", "\r", "+", "-", "b", "s", "e", "r", "p", "1"];
    for size in ["1", "2", "5", "7"] {
        let mut terminal = Terminal::open(&["show", size]);
        terminal.wait_for("Call stack");
        for _ in 0..40 {
            terminal.resize(random.u16(2..140), random.u16(2..45));
            terminal.press(random.choice(keys).unwrap()).wait_for("");
        }
        assert!(terminal.press("q").finish().success(), "{}", terminal.text());
    }
}
