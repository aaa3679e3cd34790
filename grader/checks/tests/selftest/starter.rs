//! The pristine copies that `reset` and `handout` use.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;
use queens_checks::steps::STEPS;

#[test]
fn every_exercise_equals_its_starter() {
    let exercises = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises");
    for step in STEPS {
        for &(path, pristine) in step.starter {
            let text = fs::read_to_string(exercises.join(step.name).join(path)).unwrap();
            assert_eq!(text, pristine, "exercises/{}/{path} differs from its starter", step.name);
        }
    }
}
