//! `queens count`.

use predicates::str::contains;

use crate::support::queens;

#[test]
fn prints_the_number_and_nothing_else() {
    for (size, total) in [("1", "1\n"), ("3", "0\n"), ("8", "92\n"), ("11", "2680\n")] {
        queens(&["count", size]).assert().success().stdout(total).stderr("");
    }
    queens(&["count", "12", "--threads", "3"]).assert().success().stdout("14200\n").stderr("");
}

#[test]
fn refuses_what_is_not_a_size_it_can_count() {
    let limit = format!("from 1 to {}", queens_engine::MAX_SIZE);
    let past_limit = (queens_engine::MAX_SIZE + 1).to_string();
    for size in ["0", "-4", "eight", "8.5", &past_limit, "99999999999999999999999"] {
        queens(&["count", size]).assert().failure().stdout("").stderr(contains(&limit));
    }
    queens(&["count", "8", "--threads", "0"]).assert().failure().stderr(contains("0 threads"));
}

#[cfg(unix)]
#[test]
fn a_long_count_shows_a_bar_and_stops_at_ctrl_c() {
    use crate::support::pty::{CTRL_C, Terminal};

    let size = queens_engine::MAX_SIZE.to_string();
    let mut terminal = Terminal::open(&["count", &size, "--threads", "1"]);
    terminal.wait_for("---] ");
    assert!(!terminal.press(CTRL_C).finish().success());
    assert!(terminal.is_restored());
}
