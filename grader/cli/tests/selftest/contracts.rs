//! A step that breaks its stub's promises loses points itself, and no later step does.

use pretty_assertions::assert_eq;

use crate::class::{Class, edited, reference};

#[test]
fn a_changed_signature_costs_only_its_own_step() {
    let by_value = "pub fn solve(mut board: impl std::borrow::BorrowMut<Board>) -> bool {
        let board = board.borrow_mut();";
    let cases = [
        (1, "fn size(&self)", "fn size(&mut self)"),
        (1, "fn size(&self)", "fn size(self)"),
        (1, "fn queens(&self)", "fn queens(&mut self)"),
        (1, "fn queens(&self)", "fn queens(self)"),
        (2, "board: &Board", "board: &mut Board"),
        (3, "pub fn solve(board: &mut Board) -> bool {", by_value),
        (4, "all_solutions(board: &Board)", "all_solutions(board: &mut Board)"),
    ];
    let class = Class::new();
    for (index, (step, from, to)) in cases.into_iter().enumerate() {
        class.submit(&index.to_string(), 5, &[(step, edited(step, from, to))]);
    }
    class.grade_by_checks("");
    for (index, (step, _, to)) in cases.into_iter().enumerate() {
        let (student, at) = (index.to_string(), usize::from(step) - 1);
        let mut expected = [10.0, 25.0, 30.0, 20.0, 15.0];
        expected[at] = 0.0;
        assert_eq!(class.points(&student), expected, "{to}");
        let judgement = &class.row(&student).steps[at].judged.judgement;
        assert_eq!(judgement.mistake().unwrap().id, "signature", "{to}");
        assert!(!class.feedback(&student).contains("help:"), "it advises changing the checks");
    }
}

#[test]
fn equality_that_depends_on_the_moves_costs_only_step_1() {
    let class = Class::new();
    let remembers = reference(1)
        .replace("    size: usize,\n", "    size: usize,\n    moves: Vec<usize>,\n")
        .replace("Board { size,", "Board { size, moves: Vec::new(),")
        .replace(
            "self.squares[index] = true;",
            "self.squares[index] = true; self.moves.push(index);",
        );
    class.submit("a", 6, &[(1, remembers)]);
    class.grade(&[]).success();
    assert_eq!(class.points("a"), [9.0, 25.0, 30.0, 20.0, 15.0]);
    let steps = class.row("a").steps;
    assert_eq!(steps[0].judged.judgement.mistake().unwrap().id, "equality-by-moves");
    assert!(steps[5].judged.judgement.is_perfect());
}

#[test]
fn no_step_can_call_a_later_one_through_the_linker() {
    let class = Class::new();
    let borrows = r#"unsafe extern "Rust" { safe fn lent(board: &mut step1_board::Board) -> bool; }
        pub fn solve(board: &mut step1_board::Board) -> bool { lent(board) }"#;
    let lends = "#[unsafe(no_mangle)] pub fn lent(board: &mut Board) -> bool {
        all_solutions(board).pop().map(|solved| *board = solved).is_some() }";
    class.submit("a", 4, &[(3, borrows.into()), (4, reference(4) + lends)]);
    class.grade(&[]).success();
    assert_eq!(class.points("a")[..4], [10.0, 25.0, 0.0, 20.0]);
}
