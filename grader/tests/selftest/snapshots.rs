//! The texts that the judge embeds are snapshots of what the reference prints.

use reference_printer::{all_solutions_text, one_solution_text};

#[test]
fn the_snapshots_are_the_references_output() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../checks/src/steps/printer/snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let texts = [
        ("one_board", one_solution_text(8)),
        ("all_92", all_solutions_text(8)),
        ("no_solution", one_solution_text(3)),
    ];
    for (name, text) in texts {
        // insta trims white space at the end, where the format has some.
        settings.bind(|| insta::assert_snapshot!(name, text + "<end>"));
    }
}
