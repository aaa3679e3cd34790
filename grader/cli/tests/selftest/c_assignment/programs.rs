//! What programs earn, and what their authors are told.

use pretty_assertions::assert_eq;

use super::{ALL, ONE, all, one};
use crate::class::Class;

/// Grades each source as `file`, and holds it to its points and the name of its mistake.
fn graded(file: &str, cases: &[(&str, String, f64, &str)]) -> Class {
    let class = Class::new();
    cases.iter().for_each(|(student, source, ..)| class.hand_in(student, file, source));
    class.grade_c(&[]).success();
    for (student, _, points, mistake) in cases {
        let step = &class.row(student).steps[usize::from(file == ALL)];
        let named = step.judged.judgement.mistake().map_or("", |mistake| &mistake.id);
        let feedback = class.feedback(student);
        assert_eq!((f64::from(step.points), named), (*points, *mistake), "{student}: {feedback}");
    }
    class
}

#[test]
fn lenient_c_compiles() {
    let with = |start: &str| format!("{start}\n{}", one(&[]));
    let class = graded(
        ONE,
        &[
            ("old", include_str!("old.c").into(), 100.0, ""),
            (
                "maths",
                "#include <math.h>\n".to_owned() + &one(&["DISTANCE(d) sqrt((d)*(d))"]),
                100.0,
                "",
            ),
            ("new", with("bool done = false;"), 100.0, ""),
            ("own-names", with("#include <math.h>\nint y1;"), 100.0, ""),
            ("keys", one(&["END getch()"]), 100.0, ""),
            ("own-getch", with("char getch(void) { return 0; }"), 100.0, ""),
            (
                "windows",
                "#include <windows.h>\n".to_owned() + &one(&["END Sleep(9000)"]),
                100.0,
                "",
            ),
            ("typo", with("int count = ;"), 0.0, ""),
        ],
    );
    let feedback = class.feedback("typo");
    assert!(feedback.contains("8queens-one-soln.c (one solution) does not compile"), "{feedback}");
    assert!(feedback.contains("8queens-one-soln.c:1:"), "{feedback}");
    assert!(feedback.contains("No file called 8queens-all-solns.c"), "{feedback}");
    assert!(!feedback.contains("Rust") && !feedback.contains("Lesson"), "{feedback}");
}

#[test]
fn right_boards_earn_most_points_and_the_format_the_rest() {
    let asks = r#"START size = 0; printf("Enter N: "); scanf("%d", &size)"#;
    let flood = "END static char junk[1 << 16]; for (int i = 0; i < 80; i++) fwrite(junk, 1, 1 << 16, stdout)";
    graded(
        ONE,
        &[
            ("debugs", one(&[r#"HEADING fprintf(stderr, "0 0 0 0 0 0 1 1\n")"#]), 100.0, ""),
            ("asks", one(&[asks]), 95.0, "format"),
            ("tabs", one(&[r#"CELL(q) printf("\t%d", q)"#]), 95.0, "separator"),
            ("dots", one(&[r#"CELL(q) putchar((q) ? 'Q' : '.')"#]), 80.0, "not-digits"),
            ("latin-1", one(&[r#"HEADING puts("Soluci\xf3n")"#]), 95.0, "headings"),
            ("prints-all", all(&[]), 95.0, "extra-boards"),
            ("floods", one(&[flood]), 95.0, "headings"),
        ],
    );
}

#[test]
fn what_was_printed_before_a_hang_or_a_crash_counts() {
    let class = graded(
        ALL,
        &[
            ("hangs", all(&["END sleep(1000)"]), 20.0, ""),
            ("crashes", all(&["END *(volatile int *)0 = 0"]), 20.0, ""),
            ("crashes-early", all(&["HEADING if (found == 40) abort()"]), 6.78, "c-crashes"),
        ],
    );
    assert!(class.row("hangs").status_line().contains("waited until it was stopped"));
    assert!(class.row("crashes").status_line().contains("crashed, which costs no points"));
    assert!(class.feedback("crashes-early").contains("39 of the 92 solutions"));
}

#[test]
fn each_of_the_92_earns_its_part_and_wrong_boards_are_drawn() {
    let class = graded(
        ALL,
        &[
            ("headings", all(&[r#"HEADING printf("%dsolution\n", found)"#]), 19.0, "headings"),
            // The 92 are among its 2,113 boards.
            ("one-slant", one(&["DISTANCE", "WANTED 9999"]), 0.7, "allows-attacks"),
            ("copies", one(&["END for (int i = 1; i < 92; i++) print()"]), 0.17, "repeats"),
            ("one-twice", one(&["WANTED 92", "END print()"]), 15.83, "repeats"),
            ("first", one(&[]), 0.17, "stops-at-first"),
            ("91", one(&["WANTED 91"]), 15.83, "misses-some"),
            ("boasts", one(&[r#"START return puts("92 solutions")"#]), 0.0, "no-board"),
            ("exits", one(&["START exit(0)"]), 0.0, "silent"),
        ],
    );
    let feedback = class.feedback("one-slant");
    assert!(feedback.contains("(0, 0) attacks (1, 1)"), "{feedback}");
    assert!(feedback.contains(" 1  . [Q] .  .  .  .  .  ."), "{feedback}");
}

#[test]
fn one_solution_may_show_its_way_but_must_arrive() {
    let blank = "START for (int i = 0; i < 8; i++) columns[i] = -1;";
    graded(
        ONE,
        &[
            (
                "shows",
                one(&[&format!("{blank} print(); columns[0] = 0; print()")]),
                95.0,
                "extra-boards",
            ),
            ("empty", one(&[&format!("{blank} print(); return 0")]), 0.0, "empty-board"),
            ("seven", one(&["HEADING columns[7] = -1"]), 0.0, "too-few-queens"),
            (
                "short",
                one(&["HEADING size = 7", r#"CELL(q) printf(col ? "%d " : "%d 0 ", q)"#]),
                0.0,
                "ragged",
            ),
            ("among-wrong", one(&["DISTANCE", "WANTED 9999"]), 0.0, "allows-attacks"),
        ],
    );
}

#[test]
fn a_zero_is_explained_and_listed_for_the_instructor() {
    let asks = "int main(int argc, char **argv) { return argc < 2 || *argv[1]; }";
    let class = graded(
        ONE,
        &[
            ("four", one(&["START size = 4"]), 0.0, "other-size"),
            ("asks", asks.into(), 0.0, "needs-argument"),
        ],
    );
    assert!(class.feedback("four").contains("1 board of 4 by 4"));
    let report = class.read("grades/index.html");
    for words in ["Any other zero", "Solves another size", "Wants an argument"] {
        assert!(report.contains(words), "{words}");
    }
}

#[test]
fn a_stored_answer_is_capped_and_one_beside_a_search_is_not() {
    let table = "int known[] = {0, 4, 7, 5, 2, 6, 1, 3};\n";
    let from_table = "START for (int i = 0; i < 8; i++) columns[i] = known[i]; print(); return 0";
    let rows =
        [0, 4, 7, 5, 2, 6, 1, 3].map(|col| format!("{}X{}", "-".repeat(col), "-".repeat(7 - col)));
    let picture = format!("int main() {{ puts({:?}); }}", rows.join("\n"));
    let class = graded(
        ONE,
        &[
            ("table", table.to_owned() + &one(&[from_table]), 15.0, "stored-answers"),
            ("picture", picture, 15.0, "stored-answers"),
            ("beside", table.to_owned() + &one(&[]), 100.0, ""),
            ("comment", format!("// {table}") + &one(&[]), 100.0, ""),
        ],
    );
    assert!(class.read("grades/index.html").contains("Stored answers"));
    assert!(class.feedback("table").contains("does not pass"));
}

#[test]
fn a_diff_shows_no_printed_row_as_missing() {
    let class = graded(
        ALL,
        &[("headings", all(&[r#"HEADING printf("Board %d\n", found)"#]), 19.0, "headings")],
    );
    let feedback = class.feedback("headings");
    assert!(feedback.contains(r#">"Board 2\n""#) && !feedback.contains(r#"<""#), "{feedback}");
}
