//! Watch mode, on a real pseudo-terminal and on a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rustix::process::Signal;
use vt100::Color;

use crate::support::PROGRAM;
use crate::support::pty::{self, CTRL_C, Terminal};
use crate::support::student::{
    NO_COLUMNS, NO_TAKING_BACK, Student, assert_says, main_file, solution,
};

const END: &str = "\x1b[F";
const GREEN: Color = Color::Idx(2);

/// The colour in which `text` is on the screen.
fn color_of(terminal: &Terminal, text: &str) -> Color {
    let screen = terminal.text();
    let (row, col) =
        (0..).zip(screen.lines()).find_map(|(row, line)| Some((row, line.find(text)?))).unwrap();
    terminal.screen().cell(row, col as u16).unwrap().fgcolor()
}

#[test]
fn break_a_step_then_loop_for_ever_then_mend_it() {
    let student = Student::after_step(2);
    let mut terminal = student.at_terminal(&[], 80, 40);
    let screen = terminal.wait_for("Step 3 (one solution) is not written yet");
    assert_says(&screen, "Queens: 35 of 100 points");
    assert_says(&screen, "Edit: exercises/step3-one-solution/src/lib.rs");

    student.save(NO_COLUMNS);
    assert_says(&terminal.wait_for("Your `is_safe` never sees a queen"), "1 ok 10/10 [2 FAIL");

    // The loop says when it is running, and which process it is in.
    let sign = student.path("looping");
    let endless = format!(
        "pub fn is_safe(_: &step1_board::Board, _: usize, _: usize) -> bool {{
            std::fs::write({sign:?}, std::process::id().to_string()).unwrap();
            loop {{}}
        }}"
    );
    student.write(&main_file(2), endless);
    let looping = eventually(|| fs::read_to_string(&sign).ok()?.parse().ok());
    assert_says(&terminal.press("l").wait_for("show that step"), "... Step 2 (is_safe)");

    // Saved as some editors do it: a new file takes the old one's place.
    student.write("new", solution(2));
    fs::rename(student.path("new"), student.path(&main_file(2))).unwrap();
    assert_says(&terminal.wait_for("Step 2 (is_safe) passes"), "Debrief Many textbooks");
    assert_eq!(color_of(&terminal, "Step 2 (is_safe) passes"), GREEN);
    let pid = rustix::process::Pid::from_raw(looping).unwrap();
    eventually(|| rustix::process::test_kill_process(pid).err());
    fs::remove_file(&sign).unwrap();

    terminal.press("n").wait_for("Step 3 (one solution) is not written yet");
    assert!(terminal.press("q").finish().success());
    assert!(terminal.is_restored());
    assert!(!sign.exists(), "the cancelled check went on to its next case");
}

#[test]
fn a_tall_failure_scrolls_survives_resizing_and_can_be_replayed() {
    let student = Student::after_step(2);
    student.save(NO_TAKING_BACK);
    let mut terminal = student.at_terminal(&[], 80, 16);
    assert_says(&terminal.wait_for("Step 3 (one solution) does not pass"), "more below");
    assert_says(&terminal.press(END).wait_for("cargo queens hint 3"), "more above");

    terminal.resize(3, 2).press("l");
    let screen = terminal.resize(34, 30).press("h").wait_for("Queens are left on the board");
    assert_says(&screen, "q quit");

    terminal.resize(100, 40).press("v").wait_for("Your step 3 on");
    terminal.press("q").wait_for("v see it run");
    assert!(terminal.press(CTRL_C).finish().success());
    assert!(terminal.is_restored());
}

#[test]
fn a_key_that_comes_with_a_resize_is_answered() {
    let student = Student::after_step(0);
    let mut terminal = student.at_terminal(&[], 80, 24);
    terminal.wait_for("Step 1 (the board) is not written yet");
    // While the coach is stopped, both arrive for it to find at once.
    for (width, key, answer) in [(70, "l", "Step 9 (the race)"), (80, "l", "Lesson:")].repeat(5) {
        terminal.signal(Signal::STOP).resize(width, 24).press(key);
        terminal.signal(Signal::CONT).wait_for(answer);
    }
    // A burst that is longer than one read must not hold back the key at its end.
    assert!(terminal.press(&"x".repeat(1500)).press("q").finish().success());
}

#[test]
fn tidying_an_earlier_step_keeps_the_current_one_on_show() {
    let student = Student::after_step(1);
    let mut terminal = student.at_terminal(&[], 80, 24);
    terminal.wait_for("Step 2 (is_safe) is not written yet");
    let sign = student.path("checked");
    let start = "-> Board {";
    let signing = format!("{start} std::fs::write({sign:?}, \"\").unwrap();");
    student.write(&main_file(1), solution(1).replacen(start, &signing, 1));
    eventually(|| sign.exists().then_some(()));
    assert_says(&terminal.press("l").wait_for("ok     Step 1"), "1 ok 10/10 [2 ");
}

#[test]
fn hints_and_the_quiz_need_neither_colour_nor_unicode() {
    let student = Student::after_step(0);
    let command = pty::command(&[]).current_dir(student.path("docs"));
    let mut terminal = Terminal::run(command.env("NO_COLOR", "1").env("LC_ALL", "C"), 80, 24);
    terminal.wait_for("is not written yet");
    terminal.press("h").wait_for("Hint 1 of");
    assert!(terminal.press("h").wait_for("Hint 2 of").is_ascii());
    assert_eq!(color_of(&terminal, "Hint 2 of"), Color::Default);

    terminal.press("4z").wait_for("Step 4 (all solutions), question 1 of");
    terminal.press("a").wait_for("Enter go on");
    terminal.press("\r").wait_for("question 2 of");
    terminal.press("q").wait_for("Step 4 (all solutions) is not written yet");
    assert!(!terminal.signal(Signal::TERM).finish().success());
    assert!(terminal.is_restored());
}

#[test]
fn on_a_pipe_it_prints_each_verdict() {
    let student = Student::after_step(0);
    let mut command = Command::new(PROGRAM);
    command.current_dir(student.path("")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut keys, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    let wait_for = |text: &str| {
        eventually(|| {
            lines
                .try_iter()
                .inspect(|line| assert!(!line.contains('\x1b')))
                .find(|line| line.contains(text))
        })
    };

    wait_for("Step 1 (the board) is not written yet");
    writeln!(keys, "h").unwrap();
    wait_for("Hint 1 of");
    student.solve(1);
    wait_for("Step 1 (the board) passes");
    writeln!(keys, "n").unwrap();
    wait_for("Step 2 (is_safe) is not written yet");
    writeln!(keys, "q").unwrap();
    assert!(child.wait().unwrap().success());
}

/// Only a failing test waits to the end.
#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..6000 {
        if let Some(found) = attempt() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}

#[cfg(unix)]
#[test]
fn a_small_screen_keeps_the_checks_in_view_and_the_carets_in_place() {
    let student = Student::after_step(2);
    student.save(NO_COLUMNS);
    let mut terminal = student.at_terminal(&[], 80, 24);
    terminal.wait_for("first to fail: sees a queen straight above");
    assert!(terminal.press(" ").wait_for("more").contains("Checks: ok ok FAIL FAIL ok"));

    student.save((
        2,
        "queen_col.abs_diff(col);",
        "queen_col.abs_diff(col) && queen_row != row && oops;",
    ));
    let screen = terminal.wait_for("^^^^ not found");
    let lines = Vec::from_iter(screen.lines());
    let carets = lines.iter().position(|line| line.contains("^^^^ not")).unwrap();
    assert_eq!(lines[carets - 1].find("oops"), lines[carets].find("^^^^"), "{screen}");
    terminal.press("10").wait_for("Step 10 (sudoku)");
}
