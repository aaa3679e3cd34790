//! The class is never lost.

use pretty_assertions::assert_eq;

use super::*;

#[test]
fn the_folder_remembers_wherever_it_is_moved_and_never_falls_back_to_the_defaults() {
    let class = Class::new();
    class.run("grade").code(1).stderr(contains("remembers no class"));
    class.download("class.zip", &[("a.tar", 1), ("b.tar", 1)]);
    class.write("rubric.toml", "steps.1.points = 20");
    class.run("grade class.zip --rubric rubric.toml").success();
    class.run("grade class.zip").success();
    assert_eq!(class.totals(), [20.0; 2]);

    fs::create_dir(class.path("moved")).unwrap();
    let rename = |from: &str, to: &str| fs::rename(class.path(from), class.path(to)).unwrap();
    rename("grades", "moved/grades");
    class
        .run("grade --out moved/grades")
        .success()
        .stdout(contains("Inputs:   class.zip (remembered)"));
    rename("class.zip", "moved/class.zip");
    rename("rubric.toml", "moved/rubric.toml");
    class.run("grade --out moved/grades").success().stdout(contains("No grade changed"));
    fs::remove_file(class.path("moved/rubric.toml")).unwrap();
    class.run("grade --out moved/grades").code(1).stderr(contains("cannot read the rubric"));
}

#[test]
fn students_are_dropped_only_on_request_and_added_work_stays() {
    let class = Class::new();
    class.download("class.zip", &[("a.tar", 1), ("b.tar", 1)]);
    class.write("rubric.toml", "steps.1.points = 20");
    class.run("grade class.zip --rubric rubric.toml").success();
    class.write("notes.pdf", "%PDF-1.7");
    class.run("add notes.pdf --student a").code(1).stderr(contains("no sources found"));
    class.run("add nothing.tar --student a").code(1).stderr(contains("cannot read"));
    class
        .run("add notes.pdf --student a --submitted 01/02/2030+09:30")
        .code(2)
        .stderr(contains("year first"));
    assert!(!class.path("grades/added").exists());

    work(2).with("target/big", "").write(class.path("mail"));
    class.run("add mail --student A").success().stdout(contains("a: from 20 to 45"));
    assert!(!class.path("grades/added/1-a/files/mail/target").exists());
    class.download("other.zip", &[("c.tar", 1), ("d.tar", 1)]);
    class.run("grade other.zip").code(1).stderr(contains("drop 1 student from grades: b"));
    class
        .run("grade other.zip --replace")
        .success()
        .stdout(contains("b: from 20 to no score: dropped"));
    assert!(class.read("grades/grades.csv").contains("\na,a,45,"));
}

#[test]
fn a_submission_cannot_bring_its_own_marks_or_rubric() {
    let class = Class::new();
    work(1).write(class.path("a"));
    class.write("a/rubric.toml", "steps.1.points = 99");
    class.run("grade a --rubric a/rubric.toml").success();
    class.write("grades/marks/mine.csv", "student,adjust\na,50\n");
    fs::rename(class.path("grades"), class.path("a/grades")).unwrap();
    class.run("grade a --out a/grades").success().stdout(contains("inside the submission"));
    assert!(class.read("a/grades/grades.csv").contains("\na,a,10,100,"));
}
