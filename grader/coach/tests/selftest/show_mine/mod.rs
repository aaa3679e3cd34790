//! `queens show --mine`. Each replay takes a build, so a test puts one course through several.

use predicates::str::contains;

use crate::support::student::{NO_COLUMNS, NO_TAKING_BACK, Student, main_file, solution};
use crate::support::{output_of, queens};

const TAKE_BACK: &str = NO_TAKING_BACK.1;

fn show(student: &Student, args: &str) -> assert_cmd::Command {
    student.queens(&["show", "--mine"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

fn replay(student: &Student, args: &str) -> String {
    output_of(&mut show(student, args))
}

/// The lines that tell of the board, without those that name a function.
fn board_moves(frames: &str) -> Vec<&str> {
    let starts = ["(", "Place", "Backtrack:", "Base case"];
    frames.lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).collect()
}

#[test]
fn right_solvers_are_followed_in_any_style() {
    let student = Student::after_step(4);
    let built_in = output_of(&mut queens(&["show", "6", "--queen", "2,2"]));
    // Step 4 is chosen, since it is begun. Its search is in a module of its own.
    student.write(&main_file(4).replace("lib.rs", "search.rs"), solution(4));
    student.write(&main_file(4), "mod search;\npub use search::all_solutions;");
    let frames = replay(&student, "6 --queen 2,2");
    assert_eq!(board_moves(&frames), board_moves(&built_in));
    assert!(frames.contains("step4-all-solutions/src/search.rs"));

    student.write(&main_file(3), include_str!("../../../../samples/right/column-first/step3.rs"));
    let frames = replay(&student, "4 --step 3");
    assert!(board_moves(&frames).contains(&"Place a queen on (2, 1)."), "{frames}");
    assert!(
        frames.ends_with("solve returned true. That is right.\n") && !frames.contains("Mistake")
    );

    student.write(&main_file(4), include_str!("../../../../samples/right/bitmasks/step4.rs"));
    let frames = replay(&student, "4");
    assert!(
        frames.contains("calls neither is_safe nor remove") && frames.contains("solution 2 of 2")
    );
}

#[test]
fn a_cloning_solver_with_helpers_and_public_fields_makes_the_built_in_moves() {
    let student = Student::after_step(4);
    let helper = "impl Board { pub fn with(&self, row: usize, col: usize) -> Board { \
                  let mut copy = self.clone(); copy.place(row, col); copy }";
    let board = solution(1).replace("    squares:", "    pub squares:");
    student.write(&main_file(1), board.replace("impl Board {", helper));
    let windows_text =
        format!("\u{feff}// \x1b[2J\n{}", include_str!("awkward.rs")).replace('\n', "\r\n");
    student.write(&main_file(3), &windows_text);

    let (built_in, frames) =
        (output_of(&mut queens(&["show", "4"])), replay(&student, "4 --step 3"));
    let (built_in, moves) = (board_moves(&built_in), board_moves(&frames));
    assert_eq!(moves, built_in[..moves.len()]);
    assert!(moves.last().unwrap().ends_with("solution 1 of 2."));
    let line = "true => extend(&board.with(gr??e, col), next(gr??e)),\nPlace a queen on (1, 2).";
    assert!(frames.contains(line), "{frames}");

    #[cfg(unix)]
    if let Some(mut browser) = queens_xtask::browser::Browser::start() {
        show(&student, "4 --step 3 --html page.html").assert().success();
        browser.open(&student.path("page.html"));
        assert!(
            browser.text("#source").contains("♛ </script><script>throw 1</script> /* trace */")
        );
        assert_eq!(browser.errors, [""; 0]);
    }
}

#[test]
fn the_first_bad_move_is_flagged_at_its_line() {
    let student = Student::after_step(4);
    for (bug, line, words) in [
        ((3, "row == size", "row == size - 1"), "return true;", "says true with 3 of 4 queens"),
        ((3, "col in 0..size {", "col in 0..size - 1 {"), "false", "adding (1, 3), (2, 0), (3, 2)"),
        ((3, "col in 0..size {", "col in 0..=size {"), "is_safe(", "(2, 4) is off the board"),
        ((3, TAKE_BACK, "let _ = row - col;"), "row - col", "panicked: attempt to subtract"),
        ((3, TAKE_BACK, "while !is_safe(board, 0, 0) {}"), "while", "kept making the same move"),
        (NO_COLUMNS, "is_safe(", "(1, 0) is not safe: the queen on (0, 0)"),
    ] {
        student.solve(3);
        student.save(bug);
        let frames = replay(&student, "4 --step 3");
        let flagged = frames.split("\n\n").find(|frame| frame.contains(words));
        let flagged = flagged.unwrap_or_else(|| panic!("{words:?} is not in\n{frames}"));
        let highlighted = flagged.lines().find(|line| line.starts_with('>')).unwrap();
        assert!(highlighted.contains(line), "{flagged}");
        assert!(frames.matches("Mistake:").count() <= 1 && frames.len() < 100_000);
    }
}

#[test]
fn a_stall_at_a_given_queen_and_placing_before_asking_are_flagged() {
    let student = Student::after_step(4);
    for (step, queen) in [(3, "2,3"), (3, "0,1"), (4, "2,3")] {
        student.save((step, "if row_is_given", "if false"));
        let frames = replay(&student, &format!("4 --step {step} --queen {queen}"));
        assert!(
            frames
                .contains(&format!("Mistake: this call takes row {} for a dead end", &queen[..1])),
            "{frames}"
        );
        let end = frames.rsplit("\n\n").next().unwrap();
        assert!(
            end.contains("Our solution, which you missed") && !frames.contains("This is solution"),
            "{end}"
        );
    }
    student.save((
        3,
        "if is_safe(board, row, col) {",
        "board.place(row, col);\nif is_safe(board, row, col) {",
    ));
    assert!(
        replay(&student, "4 --step 3")
            .contains("Mistake: is_safe is asked about (0, 0) after the queen")
    );
}

#[test]
fn the_page_shows_the_flagged_line_whole_and_our_solution_apart() {
    let Some(mut browser) = queens_xtask::browser::Browser::start() else { return };
    let student = Student::after_step(3);
    let comment = format!("if false /* {} */", "long ".repeat(30));
    student.write(
        &main_file(3),
        solution(3)
            .replace("if row_is_given", "if false")
            .replace("    false //", &format!("    {comment} {{}} false //")),
    );
    show(&student, "4 --queen 2,3 --html page.html").assert().success();
    for (width, height) in [(1366, 700), (360, 640)] {
        browser.emulate(width, height, "light");
        browser.open(&student.path("page.html"));
        browser.click("#first-fault");
        let is_seen = "{ const box = document.querySelector('#source .current').getBoundingClientRect();
            box.top >= 0 && box.bottom <= innerHeight && part('source').scrollWidth <= part('source').clientWidth }";
        assert_eq!(browser.eval(is_seen), true, "{width}");
        assert_eq!(browser.eval("['y', 'x'].map(it => Math.floor(document.querySelector('.mark rect')[it].baseVal.value))"), serde_json::json!([2, 3]));
        browser.press("e");
        assert_eq!(browser.eval("part('board').ariaLabel"), "Queens on (2, 3)");
        assert_eq!(browser.eval("part('ours-pane').checkVisibility() && part('ours-pane').querySelectorAll('.queen').length"), 4);
    }
}

#[cfg(unix)]
#[test]
fn the_terminal_stops_at_the_mistake() {
    let student = Student::after_step(2);
    student.save(NO_TAKING_BACK);
    let mut terminal = student.at_terminal(&["show", "4", "--mine"], 80, 24);
    terminal.wait_for("playing");
    insta::assert_snapshot!(terminal.press("e").wait_for("Mistake"));
    terminal.press("e").wait_for("Wrong answer: false, with the board left like this.");
    assert!(terminal.press("q").finish().success() && terminal.is_restored());
}

#[test]
fn what_cannot_be_played_is_explained() {
    let student = Student::after_step(4);
    let refuses = |args, words| {
        drop(show(&student, args).assert().failure().stdout("").stderr(contains(words)))
    };
    refuses("4 --step 2", "only steps 3 and 4");
    refuses("17 --step 3", "sizes up to 16");
    refuses("11", "up to 10 queens to place");

    student.save((3, "board: &mut Board, row", "board: &Board, row"));
    refuses("4", "Step 3 (one solution) does not compile");
    student.write(&main_file(3), queens_checks::steps::numbered(3).unwrap().text.stub);
    refuses("4 --step 3", "Step 3 (one solution) is not written yet");
}
