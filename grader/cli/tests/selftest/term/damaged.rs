//! Damage to what the class folder remembers, and to Moodle's worksheet.

use queens_grader::intake;
use queens_xtask::workspace::files_under;
use serde_json::Value;

use super::*;
use crate::damage::for_damaged;

const WORKSHEET: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)
Participant 71,Ann Sample,Submitted for grading,,100,\"Thursday, 31 January 2030, 9:00 PM\"
Participant 72,Bo Sample,Submitted for grading - 3 days 2 hours late,,100,\"Monday, 4 February 2030, 2:00 AM\"
";

/// A class that waits for the worksheet's times. So `gradebook` reads all of its folder and writes
/// every page again, and runs no code.
struct Waiting {
    class: Class,
    files: Vec<(std::path::PathBuf, Vec<u8>)>,
}

impl Waiting {
    fn new() -> Waiting {
        let class = Class::new();
        let names = ["Ann Sample_71", "Bo Sample_72"];
        let names = names.map(|name| format!("{name}_assignsubmission_file/PA0.tar"));
        class.download("class.zip", &names.each_ref().map(|name| (&name[..], 1)));
        class.write("rubric.toml", "[late]\npercent_per_day = 10\ndue = \"2030-01-31 23:59\"");
        class.write("worksheet.csv", WORKSHEET);
        class.run("grade class.zip --rubric rubric.toml").success();
        class.write("mail/step1-board/src/lib.rs", edited(1, "index / size", "index % size"));
        class.run("add mail --student 73 --submitted 2030-02-01+10:00").success();
        let read = |path| (fs::read(&path).unwrap(), path);
        let files = files_under(&class.path("")).into_iter().map(read);
        Waiting { files: files.map(|(bytes, path)| (path, bytes)).collect(), class }
    }

    /// Runs `gradebook` on the class as it was, but for this one file. Gives its error, if any.
    fn refusal_with(&self, name: &str, content: &[u8]) -> Option<String> {
        let Waiting { class, files } = self;
        files_under(&class.path("")).iter().for_each(|path| fs::remove_file(path).unwrap());
        files.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        class.write(name, content);
        let run = class.run("gradebook worksheet.csv").code(predicate::in_iter([0, 1]));
        let run = run.get_output();
        assert_eq!(class.path("worksheet-graded.csv").exists(), run.status.success());
        (!run.status.success()).then(|| String::from_utf8_lossy(&run.stderr).replace('\\', "/"))
    }
}

#[test]
fn a_damaged_worksheet_is_refused_by_name_or_gives_no_more_than_was_earned() {
    let waiting = Waiting::new();
    let pieces = [",", "\"", "\n", " late", " years", "é", "PM", ":", "extension granted", ""];
    for_damaged(40, WORKSHEET, &pieces, |text| {
        let refusal = waiting.refusal_with("worksheet.csv", text);
        assert!(refusal.iter().all(|said| said.contains("worksheet.csv")), "{refusal:?}");
        let totals = waiting.class.totals();
        assert!(totals.iter().all(|total| (0.0..=10.0).contains(total)), "{totals:?}");
        refusal.is_none()
    });
}

#[test]
fn a_damaged_file_of_the_class_folder_is_refused_or_read() {
    let waiting = Waiting::new();
    for name in ["grades/.queens/class.json", "grades/added/1-73/about.json", "grades/results.json"]
    {
        // With a line for each key, and without the temporary folder's name, which is random.
        let json: Value = serde_json::from_str(&waiting.class.read(name)).unwrap();
        let here = Value::from(intake::resolve(&waiting.class.path("")).to_str()).to_string();
        let whole = format!("{json:#}").replace(&here, "\".\"");
        for_damaged(30, whole, &["", "\"", "é", "null", "0", " ", "\n", "x", "[", "},{"], |text| {
            let refusal = waiting.refusal_with(name, text);
            // JSON that says something else may put the blame on the file that it disagrees with.
            if serde_json::from_slice::<Value>(text).is_err() {
                assert!(refusal.iter().all(|said| said.contains(name)), "{refusal:?}");
            }
            refusal.is_none()
        });
    }
}

#[test]
fn huge_numbers_in_the_results_overflow_no_sum() {
    let mut waiting = Waiting::new();
    // It would disagree with them first.
    waiting.files.retain(|(path, _)| !path.ends_with("grades.csv"));
    let results = waiting.class.read("grades/results.json");
    for (usual, huge) in
        [("\"weight\":1,", "\"weight\":4294967295,"), ("\"points\":0.0,", "\"points\":1e308,")]
    {
        assert!(results.contains(usual), "{results}");
        let damaged = results.replace(usual, huge);
        assert_eq!(waiting.refusal_with("grades/results.json", damaged.as_bytes()), None);
    }
}
