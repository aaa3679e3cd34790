//! The pristine copies that `reset` and `handout` use.

use pretty_assertions::assert_eq;
use queens_checks::steps::STEPS;
use queens_xtask::workspace::{read, root};

#[test]
fn every_exercise_equals_its_starter() {
    let exercises = root().join("exercises");
    for step in STEPS {
        for (path, pristine) in
            step.starter(&queens_checks::scheme::Scheme::new(queens_checks::steps::STEPS))
        {
            let text = read(&exercises.join(step.name).join(path));
            assert_eq!(text, pristine, "exercises/{}/{path} differs from its starter", step.name);
        }
    }
}
