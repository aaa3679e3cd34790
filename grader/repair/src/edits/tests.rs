use fastrand::Rng;
use queens_checks::step::Sources;
use queens_checks::steps::STEPS;
use queens_xtask::workspace::solution;

use super::propose;
use crate::candidate::describe;

#[test]
fn each_edit_to_any_text_changes_it_and_points_into_it() {
    let (mut rng, mut proposed) = (Rng::with_seed(1), 0);
    for step in STEPS.iter().cycle().take(45) {
        let mut lines: Vec<String> = solution(step).lines().map(String::from).collect();
        for _ in 0..rng.usize(..4) {
            let (line, piece) =
                (rng.usize(..lines.len()), rng.choice(["/* é♛ */", "\t", "{ }", ";"]));
            lines[line].insert_str(0, piece.unwrap());
        }
        let sources = Sources::from([("lib.rs".into(), lines.join("\n"))]);
        for candidate in propose(step.purpose, &sources).into_iter().step_by(7) {
            assert_ne!(candidate.apply(&sources), sources, "{candidate:?}");
            let edit = describe(step, &sources, &[candidate]).remove(0);
            assert!((1..=lines.len()).contains(&edit.location.line), "{edit:?}");
            proposed += 1;
        }
    }
    assert!(proposed > 300, "{proposed}");
}

#[test]
fn the_deepest_code_that_is_read_fits_the_stack_and_longer_code_is_left_alone() {
    let count = |depth: usize| {
        let code = format!("fn f() -> bool {{ {}true{} }}", "(".repeat(depth), ")".repeat(depth));
        propose(STEPS[1].purpose, &Sources::from([("lib.rs".into(), code)])).len()
    };
    assert_eq!([count(3_900), count(4_100)], [1, 0]);
}

#[test]
fn a_statement_moves_only_to_where_its_variables_exist() {
    let leaves_the_loop = |statement: &str| {
        let code = format!("fn f(it: It) {{ for size in 0..4 {{ {statement} }} }}");
        let sources = Sources::from([("lib.rs".into(), code)]);
        let candidates = propose(STEPS[1].purpose, &sources);
        candidates
            .iter()
            .any(|it| it.apply(&sources)["lib.rs"].contains(&format!("}}\n{statement}")))
    };
    let statements = ["g(it.size());", "g(sizes);", "g(size);", "g(0..size);", "g(size.pow(2));"];
    assert_eq!(statements.map(leaves_the_loop), [true, true, false, false, false]);
}
