//! Which files are graded.

use pretty_assertions::assert_eq;
use queens_grader::c_assignment::Choice;
use queens_runner::Files;

use super::{ALL, ONE, all, one};
use crate::class::Class;

/// The choice among different programs of these names.
fn choose(names: &[&str]) -> Result<[String; 2], String> {
    let files: Files = names
        .iter()
        .map(|name| (name.to_string(), format!("int main () {{}} // {name}")))
        .collect();
    Choice::of(&files).map(|choice| choice.programs.map(Option::unwrap_or_default))
}

#[test]
fn names_are_found_as_students_spell_them() {
    for names in [
        [ONE, ALL],
        ["8queens_one_soln.c", "8queens_all_solns.c"],
        ["8queen-one-solution.c", "8-queens-all-soln.c"],
        ["8queensonesoln.c", "8queensallsolns.c"],
        ["8queens-one-soln-1.c", "8queens-all-solns (2).c"],
        ["8queens-1-soln.c", "8queens-92-solns.c"],
        ["allen_one.c", "jones_all.c"],
        ["queens.c", "bonus.c"],
    ] {
        assert_eq!(choose(&names), Ok(names.map(String::from)));
    }
    assert_eq!(choose(&["wallace_19234.c"]), Ok(["wallace_19234.c", ""].map(String::from)));
    assert_eq!(choose(&[ONE, "one-old.c", "test.c"]), Ok([ONE, ""].map(String::from)));
}

#[test]
fn an_ambiguous_choice_is_not_made() {
    for names in [["a.c", "b.c"], ["one.c", "one-v2.c"], ["all.c", "bonus.c"]] {
        let cause = choose(&names).unwrap_err();
        assert!(names.iter().all(|name| cause.contains(name)), "{cause}");
    }
}

#[test]
fn headers_helpers_and_odd_names_are_built() {
    let class = Class::new();
    let including = format!("#include \"include/Distance.h\"\r\n{}", one(&[]));
    class.hand_in("split", "PA0/8Queens-One-Soln.C", including);
    class.hand_in("split", "PA0/include/Distance.h", "int gap(int);\n#define DISTANCE gap\n");
    class.hand_in("split", "PA0/gap.c", "int gap(int d) { return d < 0 ? -d : d; }");
    class.hand_in("split", "PA0/-o all.c", all(&[]));
    class.hand_in("notepad", "8queens-all-solns.c.txt", all(&[]));
    class.hand_in("unclear", "a.c", one(&[]));
    class.hand_in("unclear", "b.c", all(&[]));
    class.hand_in("header", "queens.h", "int size;");
    class.submit("rust", 1, &[]);
    class.grade_c(&[]).success();
    assert_eq!(class.total("split"), Some(120.0), "{}", class.feedback("split"));
    assert_eq!(class.total("notepad"), Some(20.0));
    assert!(class.row("notepad").status_line().contains("came without 8queens-one-soln.c"));
    for (student, status) in [
        ("split", "-o all.c is graded as 8queens-all-solns.c"),
        ("unclear", "either a.c or b.c could be 8queens-one-soln.c"),
        ("header", "no C program"),
        ("rust", "without --assignment c"),
    ] {
        assert!(class.row(student).status_line().contains(status), "{:?}", class.row(student));
        assert_eq!(class.total(student).is_some(), student == "split");
    }
}
