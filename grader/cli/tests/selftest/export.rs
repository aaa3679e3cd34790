//! The layouts for similarity tools.

use assert_cmd::Command;
use predicates::str::contains;
use pretty_assertions::assert_eq;
use queens_checks::steps::STEPS;

use crate::class::{Class, reference};

#[test]
fn begun_steps_and_the_base_code_are_laid_out_for_both_tools() {
    let class = Class::new();
    class.submit("a", 2, &[]);
    class.submit("b", 2, &[(2, STEPS[1].text.stub.into())]);
    class.write("class/c.pdf", "%PDF-1.4");
    let export = || Command::from_std(class.program()).args(["export", "class"]).assert();
    export().success().stdout(contains("Exported 2 of 3")).stdout(contains("PDF"));

    assert_eq!(class.read("sources/jplag/submissions/a/step2-is-safe/lib.rs"), reference(2));
    assert!(!class.path("sources/jplag/submissions/b/step2-is-safe").exists());
    assert_eq!(class.read("sources/jplag/base/step2-is-safe/lib.rs"), STEPS[1].text.stub);
    assert_eq!(
        class.read("sources/dolos/info.csv"),
        "filename,full_name\nsubmissions/a.rs,a\nsubmissions/b.rs,b\n\
         submissions/queens~solutions.rs,The course's solutions\nsubmissions/queens~engine.rs,The course's engine\n"
    );
    assert_eq!(
        class.read("sources/dolos/submissions/a.rs"),
        format!("{}\n{}", reference(1), reference(2))
    );
    assert!(class.read("sources/dolos/base.rs").contains(STEPS[0].text.stub));
    assert_eq!(
        class.read("sources/jplag/submissions/queens~solutions/step3-one-solution/lib.rs"),
        reference(3)
    );
    assert!(class.read("sources/dolos/submissions/queens~engine.rs").contains("pub fn count"));
    export().code(1).stderr(contains("not an empty folder"));
}
