//! `queens show --mine`. Each replay takes a build, so a test puts one course through several.

use std::fs;
use std::path::{Path, PathBuf};

use predicates::str::contains;
use queens_checks::steps::Step;
use tempfile::TempDir;

use crate::support::{output_of, queens};

const TAKE_BACK: &str = "board.remove(row, col);";

/// A course with the reference solutions in steps 1 to 4.
struct Student(TempDir);

impl Student {
    fn new() -> Student {
        let student = Student(TempDir::new().unwrap());
        fs::write(student.0.path().join("Cargo.toml"), "").unwrap();
        (1..=4).for_each(|step| student.edit(step, &[]));
        student
    }

    fn write(&self, step: u8, file: &str, text: &str) {
        let folder = self.0.path().join(Step::numbered(step).unwrap().source_folder());
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(file), text).unwrap();
    }

    /// Makes the step its reference solution with these replacements.
    fn edit(&self, step: u8, edits: &[(&str, &str)]) {
        let name = Step::numbered(step).unwrap().name;
        let mut text =
            fs::read_to_string(root().join(format!("solutions/{name}/src/lib.rs"))).unwrap();
        for (old, new) in edits {
            assert!(text.contains(old), "{name} has no {old}");
            text = text.replacen(old, new, 1);
        }
        self.write(step, "lib.rs", &text);
    }

    fn copy_sample(&self, style: &str, step: u8) {
        let sample = root().join(format!("grader/samples/right/{style}/step{step}.rs"));
        self.write(step, "lib.rs", &fs::read_to_string(sample).unwrap());
    }

    fn show(&self, args: &str) -> assert_cmd::Command {
        let mut command = queens(&["show", "--mine"]);
        command.args(args.split(' ')).current_dir(&self.0);
        command
    }

    fn frames(&self, args: &str) -> String {
        output_of(&mut self.show(args))
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The lines that tell of the board, without those that name a function.
fn board_moves(frames: &str) -> Vec<&str> {
    let starts = ["(", "Place", "Backtrack:", "Base case"];
    frames.lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).collect()
}

#[test]
fn right_solvers_are_followed_in_any_style() {
    let student = Student::new();
    let classic = output_of(&mut queens(&["show", "6", "--queen", "2,2"]));
    // Step 4 is chosen, since it is begun. Its search is in a module of its own.
    let fourth = student.0.path().join(Step::numbered(4).unwrap().source_folder());
    fs::rename(fourth.join("lib.rs"), fourth.join("search.rs")).unwrap();
    student.write(4, "lib.rs", "mod search;\npub use search::all_solutions;");
    let frames = student.frames("6 --queen 2,2");
    assert_eq!(board_moves(&frames), board_moves(&classic));
    assert!(frames.contains("step4-all-solutions/src/search.rs"));

    student.copy_sample("column-first", 3);
    let frames = student.frames("4 --step 3");
    assert!(board_moves(&frames).contains(&"Place a queen on (2, 1)."), "{frames}");
    assert!(
        frames.ends_with("solve returned true. That is right.\n") && !frames.contains("Mistake")
    );

    student.edit(4, &[]);
    student.copy_sample("bitmasks", 4);
    let frames = student.frames("4");
    assert!(
        frames.contains("calls neither is_safe nor remove") && frames.contains("solution 2 of 2")
    );
}

#[test]
fn a_cloning_solver_with_helpers_and_public_fields_makes_the_classic_moves() {
    let student = Student::new();
    let helper = "impl Board { pub fn with(&self, row: usize, col: usize) -> Board { \
                  let mut copy = self.clone(); copy.place(row, col); copy }";
    student.edit(1, &[("    squares:", "    pub squares:"), ("impl Board {", helper)]);
    let windows_text =
        format!("\u{feff}// \x1b[2J\n{}", include_str!("awkward.rs")).replace('\n', "\r\n");
    student.write(3, "lib.rs", &windows_text);

    let (classic, frames) = (output_of(&mut queens(&["show", "4"])), student.frames("4 --step 3"));
    let (classic, moves) = (board_moves(&classic), board_moves(&frames));
    assert_eq!(moves, classic[..moves.len()]);
    assert!(moves.last().unwrap().ends_with("solution 1 of 2."));
    let line = "true => extend(&board.with(gr??e, col), next(gr??e)),\nPlace a queen on (1, 2).";
    assert!(frames.contains(line), "{frames}");

    #[cfg(unix)]
    if let Some(mut browser) = crate::support::browser::Browser::start() {
        student.show("4 --step 3 --html page.html").assert().success();
        browser.open(&student.0.path().join("page.html"));
        assert!(
            browser.text("#source").contains("♛ </script><script>throw 1</script> /* trace */")
        );
        assert_eq!(browser.errors, [""; 0]);
    }
}

#[test]
fn the_first_bad_move_is_flagged_at_its_line() {
    let student = Student::new();
    for (step, edit, line, words) in [
        (3, ("row == size", "row == size - 1"), "return true;", "says true with 3 of 4 queens"),
        (3, ("col in 0..size {", "col in 0..size - 1 {"), "false", "adding (1, 3), (2, 0), (3, 2)"),
        (3, ("col in 0..size {", "col in 0..=size {"), "is_safe(", "(2, 4) is off the board"),
        (3, (TAKE_BACK, "let _ = row - col;"), "row - col", "panicked: attempt to subtract"),
        (3, (TAKE_BACK, "while !is_safe(board, 0, 0) {}"), "while", "kept making the same move"),
        (2, ("same_col ||", ""), "is_safe(", "(1, 0) is not safe: the queen on (0, 0)"),
    ] {
        student.edit(3, &[]);
        student.edit(step, &[edit]);
        let frames = student.frames("4 --step 3");
        let flagged = frames.split("\n\n").find(|frame| frame.contains(words));
        let flagged = flagged.unwrap_or_else(|| panic!("{words:?} is not in\n{frames}"));
        let highlighted = flagged.lines().find(|line| line.starts_with('>')).unwrap();
        assert!(highlighted.contains(line), "{flagged}");
        assert!(frames.matches("Mistake:").count() <= 1 && frames.len() < 100_000);
    }
}

#[cfg(unix)]
#[test]
fn the_terminal_stops_at_the_mistake() {
    use crate::support::pty::{Terminal, command};

    let student = Student::new();
    student.edit(3, &[(TAKE_BACK, "")]);
    student.write(4, "lib.rs", Step::numbered(4).unwrap().stub());
    let mut terminal =
        Terminal::run(command(&["show", "4", "--mine"]).current_dir(&student.0), 80, 24);
    terminal.wait_for("playing");
    insta::assert_snapshot!(terminal.press("e").wait_for("Mistake"));
    terminal.press("e").wait_for("Wrong answer: false, with the board left like this.");
    assert!(terminal.press("q").finish().success() && terminal.is_restored());
}

#[test]
fn what_cannot_be_played_is_explained() {
    let student = Student::new();
    let refuses = |args, words| {
        drop(student.show(args).assert().failure().stdout("").stderr(contains(words)))
    };
    refuses("4 --step 2", "only steps 3 and 4");
    refuses("17 --step 3", "sizes up to 16");
    refuses("11", "up to 10 queens to place");

    student.edit(3, &[("board: &mut Board, row", "board: &Board, row")]);
    refuses("4", "Step 3 (one solution) does not compile");
    student.write(3, "lib.rs", Step::numbered(3).unwrap().stub());
    refuses("4 --step 3", "Step 3 (one solution) is not written yet");
}
