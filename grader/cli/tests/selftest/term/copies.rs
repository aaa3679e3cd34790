//! Our own code, handed in.

use pretty_assertions::assert_eq;
use queens_grader::results::Flag;

use super::*;

#[test]
fn a_long_step_that_is_ours_under_other_names_is_flagged_and_keeps_its_points() {
    let class = Class::new();
    let disguised = reference(3)
        .replace("solve_from", "go")
        .replace("row", "r")
        .replace(" {\n", " /* mine */\n{\n");
    class.submit("disguised", 3, &[(3, disguised + "fn mine() {}")]);
    class.submit("own", 3, &[(3, edited(3, "row == size", "size <= row"))]);
    class.submit("engine", 1, &[]);
    for (path, code) in queens_grader::embedded::engine() {
        class.write(&format!("class/engine/step9-race/src/{path}"), code);
    }
    class.run("grade class").success().stdout(contains("Like our own code: disguised, engine\n"));
    let flags = ["disguised", "engine"].map(|id| class.row(id).flagged(&[Flag::LikeOurs]));
    assert_eq!(flags, [["step 3 is like our solution"], ["step 9 is like our engine"]]);
    assert!(class.total("disguised") == Some(65.0) && !class.tells("disguised", "like our"));
    class
        .run("grade")
        .success()
        .stdout(contains("No README: disguised, engine, own").and(contains("3 of them unchanged")));
}
