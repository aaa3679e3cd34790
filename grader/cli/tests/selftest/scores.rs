//! What a step earns: by its checks, as a near miss, or for a named mistake.

use std::sync::LazyLock;

use predicates::str::contains;
use pretty_assertions::assert_eq;
use queens_checks::verdict::Verdict;

use crate::class::{Class, edited, reference};

const TAKE_BACK: &str = "            board.remove(row, col);\n";
const TABLE: &str = "pub fn solve(board: &mut step1_board::Board) -> bool {
    let columns: &[usize] = match board.size() {
        1 => &[0], 4 => &[2, 0, 3, 1], 5 => &[1, 3, 0, 2, 4], 6 => &[2, 5, 1, 4, 0, 3],
        7 => &[1, 3, 5, 0, 2, 4, 6], 8 => &[3, 1, 6, 2, 5, 7, 4, 0], _ => return false,
    };
    columns.iter().enumerate().for_each(|(row, &col)| board.place(row, col));
    true
}";
const OWN_TEST: &str =
    "#[cfg(test)] mod tests { const KNOWN: [u8; 8] = [3, 1, 6, 2, 5, 7, 4, 0]; }";
const DIAGONAL: &str = "queen_row.abs_diff(row) == queen_col.abs_diff(col)";

/// Each student's name, the step that is theirs, its code, and the points that it earns.
fn work() -> Vec<(&'static str, u8, String, f64)> {
    let only_up = "pub fn is_safe(board: &step1_board::Board, row: usize, col: usize) -> bool {
        (0..row).all(|r| (0..board.size()).all(|c| !board.has_queen(r, c) || c != col && c.abs_diff(col) != row - r))
    }";
    let stands_still =
        "pub fn is_safe(board: &step1_board::Board, row: usize, col: usize) -> bool {
        let inside = 0..board.size() as isize;
        for down in [-1, 0, 1] {
            for across in [-1, 0, 1] {
                let (mut r, mut c) = (row as isize, col as isize);
                while inside.contains(&r) && inside.contains(&c) {
                    if board.has_queen(r as usize, c as usize) { return false; }
                    (r, c) = (r + down, c + across);
                }
            }
        }
        true
    }";
    let solve =
        |body: &str| format!("pub fn solve(board: &mut step1_board::Board) -> bool {{ {body} }}");
    let not_size_1 = "if board.size() == 1 { return board.queens().len() > 5 || panic!(); }\n solve_from(board, 0)";
    let no_given =
        edited(3, "row_is_given {", "row_is_given && board.size() > 99 && row > 99 && panic!() {");
    // The screening asks nothing so large.
    let not_size_8 =
        "assert!(board.size() != 8 || !board.queens().is_empty());\n solve_from(board, 0)";
    let one_more = edited(
        1,
        "(index / size, index % size)",
        "let more = 1;\n (index / size, index % size + more)",
    );
    vec![
        (
            "hidden-second-slip",
            3,
            edited(3, "solve_from(board, 0)", not_size_8).replace(TAKE_BACK, ""),
            14.0,
        ),
        ("denies-unused", 1, format!("#![deny(unused_variables)]\n{one_more}"), 7.0),
        ("no-take-back", 3, edited(3, TAKE_BACK, ""), 21.0),
        ("own-main", 3, edited(3, TAKE_BACK, "") + "fn main() { println!(\"mine\"); }", 21.0),
        ("denies-warnings", 3, format!("#![deny(warnings)]\n{}", edited(3, TAKE_BACK, "")), 21.0),
        (
            "asks-cargo",
            3,
            edited(3, TAKE_BACK, "") + "const _: &str = env!(\"CARGO_PKG_NAME\");",
            21.0,
        ),
        ("no-semicolon", 3, edited(3, "board.place(row, col);", "board.place(row, col)"), 21.0),
        ("no-import", 3, edited(3, "use step2", "// use step2"), 21.0),
        (
            "two-slips",
            4,
            edited(4, "row == size", "row > size")
                .replace("board.place(row, col);", "board.place(row, col)"),
            9.8,
        ),
        (
            "underflow",
            2,
            edited(
                2,
                DIAGONAL,
                "queen_row + queen_col == row + col || queen_row - queen_col == row - col",
            ),
            17.5,
        ),
        ("stands-still", 2, stands_still.into(), 17.5),
        ("only-up", 2, only_up.into(), 15.0),
        ("not-size-1", 3, edited(3, "solve_from(board, 0)", not_size_1), 25.8),
        ("table", 3, TABLE.into(), 4.5),
        (
            "table-or-todo",
            3,
            TABLE.replacen("bool {", "bool { if !board.queens().is_empty() { todo!() }", 1),
            4.5,
        ),
        ("table-with-a-typo", 3, TABLE.replacen("bool {", "bool { let _ = board.size()\n", 1), 0.0),
        ("table-in-a-test", 3, no_given + OWN_TEST, 24.0),
        ("says-no", 3, solve("false"), 0.0),
        ("knows-the-sizes", 3, solve("![2, 3].contains(&board.size())"), 0.0),
        ("one-queen", 3, solve("board.place(0, 0); false"), 0.0),
        ("calls-itself", 3, solve("solve(board)"), 0.0),
        ("two-causes", 5, edited(5, "'Q'", "'q'").replace("Solution does not exist", "None"), 10.5),
        ("compares", 1, edited(1, "[index] = true", "[index] == true"), 7.0),
        (
            "swapped-square-at",
            1,
            edited(1, "(index / size, index % size)", "(index % size, index / size)"),
            7.0,
        ),
    ]
}

static GRADED: LazyLock<Class> = LazyLock::new(|| {
    let class = Class::new();
    for (name, step, code, _) in work() {
        let folder = queens_checks::steps::numbered(step).unwrap().source_folder();
        class.write(&format!("class/{name}/{folder}/lib.rs"), code);
    }
    class.grade(&[]).success();
    class
});

fn says(class: &Class, student: &str, words: &str) -> bool {
    class.feedback(student).split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
}

#[test]
fn a_step_earns_the_greatest_of_its_checks_a_near_miss_and_a_named_mistake() {
    let earned: Vec<_> =
        work().iter().map(|(name, ..)| (*name, GRADED.total(name).unwrap())).collect();
    assert_eq!(earned, Vec::from_iter(work().iter().map(|(name, .., points)| (*name, *points))));
}

#[test]
fn feedback_gives_the_sum_the_edit_and_each_cause() {
    for (student, words) in [
        ("no-take-back", "The checks give 0 of 30 points. After 1 small edit they would give 30"),
        (
            "no-take-back",
            "At: exercises/step3-one-solution/src/lib.rs:26 } + board.remove(row, col);",
        ),
        ("denies-unused", "+ let more = 0;"),
        ("no-import", "+ use step2_is_safe::is_safe;"),
        ("only-up", "Work with the mistake below keeps 60% of the step, so you get 15."),
        ("not-size-1", "FAIL solves sizes 1, 4, 5, 6 and 7 (4.8 of 6)"),
        ("not-size-1", "ok says false for sizes 2 and 3"),
        ("table", "Stored answers earn 15% at most"),
        ("two-causes", "Cause 1 of 2: 1 check and 3 points. `picture` has the right pattern"),
        ("two-causes", "Cause 2 of 2: 2 checks and 2 points. When there is no solution"),
        ("compares", "warning: unused comparison"),
        ("swapped-square-at", "`square_at` gives (col, row)"),
    ] {
        assert!(says(&GRADED, student, words), "{words}:\n{}", GRADED.feedback(student));
    }
    assert!(!says(&GRADED, "swapped-square-at", "between `place` and"));
    assert!(GRADED.row("table").status_line().contains("step 3 holds its answers as literals"));
    let junit = GRADED.read("grades/junit.xml");
    assert!(
        junit.contains("lib.rs:26")
            && !junit.contains("+             board.remove")
            && !junit.contains("With this edit"),
        "it gives only the line"
    );
}

#[test]
fn the_rubric_sets_what_a_near_miss_and_a_mistake_keep() {
    let class = Class::new();
    class.submit("a", 3, &[(3, edited(3, TAKE_BACK, ""))]);
    for (rubric, points) in [
        ("near_miss = 0", 0.0),
        ("near_miss = 0.5", 18.0),
        ("[mistakes]\nnever-takes-back = 0.9", 27.0),
    ] {
        class.write("rubric.toml", rubric);
        class.grade(&["--rubric", "rubric.toml"]).success();
        assert_eq!(class.points("a")[2], points, "{rubric}");
    }
    class.write("rubric.toml", "\n[mistakes]\nnever-takes-bak = 0.9");
    class
        .grade(&["--rubric", "rubric.toml"])
        .code(1)
        .stderr(contains("line 3: no mistake is called"));
}

#[test]
fn a_students_helpers_are_kept_where_the_reference_stands_in() {
    let class = Class::new();
    let given = "(0..size).any(|col| board.has_queen(row, col))";
    let method = |body: &str| {
        format!("impl Board {{ pub fn has_row(&self, row: usize) -> bool {{ {body} }} }}")
    };
    let by_methods = method("(0..self.size).any(|col| self.has_queen(row, col))");
    let by_fields = method("self.squares[row * self.size..][..self.size].contains(&true)");
    let past_repair = || edited(1, "self.squares[index] = false;", "panic!(\"{index}\")");
    let solver = (3, edited(3, given, "board.has_row(row)"));
    class.submit(
        "mended",
        3,
        &[(1, edited(1, "Vec::new();", "Vec::new()") + &by_fields), solver.clone()],
    );
    class.submit("wrapped", 3, &[(1, past_repair() + &by_methods), solver.clone()]);
    class.submit("entangled", 3, &[(1, past_repair() + &by_fields), solver]);
    let function = "pub fn has_row(board: &Board, row: usize) -> bool { (0..board.size()).any(|col| board.has_queen(row, col)) }";
    let blind = format!(
        "use step1_board::Board; pub fn is_safe(_: &Board, _: usize, _: usize) -> bool {{ true }} {function}"
    );
    class.submit(
        "function",
        3,
        &[(2, blind), (3, edited(3, given, "step2_is_safe::has_row(board, row)"))],
    );
    let harmless =
        edited(1, "(index / size, index % size)", "(index / size, index % size.min(10))")
            .replace("square_at(index, self.size)", "(index / self.size, index % self.size)");
    class.submit("harmless", 2, &[(1, harmless), (2, reference(2))]);
    class.grade(&[]).success();

    assert_eq!(["mended", "wrapped", "function"].map(|it| class.points(it)[2]), [30.0; 3]);
    let row = class.row("entangled");
    assert_eq!(row.steps[2].judged.judgement.verdict, Verdict::Entangled { with: 1 });
    assert!(row.status_line().contains("step 3 could not be judged apart from step 1"));
    assert!(says(&class, "entangled", "the fault may be in step 1 alone"));
    assert!(!says(&class, "harmless", "in place of"), "{}", class.feedback("harmless"));
}

#[test]
fn an_untouched_step_and_an_untouched_bonus_are_no_failures() {
    let class = Class::new();
    let stub = queens_checks::steps::numbered(4).unwrap().text.stub;
    let one_only =
        edited(5, "all_solutions(&Board::new(size));", "all_solutions(&todo!(\"{size}\"));");
    class.submit("a", 5, &[(4, stub.into()), (5, one_only)]);
    class.write("rubric.toml", "steps.4.bonus = true");
    class.grade(&["--rubric", "rubric.toml"]).success();
    assert!(says(
        &class,
        "a",
        "exercises/step4-all-solutions/src/lib.rs is just as it was handed out"
    ));
    assert!(says(&class, "a", "the wrong copy was sent") && !says(&class, "a", "FAIL"));
}
