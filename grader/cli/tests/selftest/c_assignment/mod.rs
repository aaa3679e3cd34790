//! `grade --assignment c`.

mod files;
mod programs;
mod reader;
mod term;

use assert_cmd::assert::Assert;

use crate::class::Class;

const ONE: &str = "8queens-one-soln.c";
const ALL: &str = "8queens-all-solns.c";

/// The sample answer for one solution, with each of these macros defined.
fn one(macros: &[&str]) -> String {
    let lines: String = macros.iter().map(|text| format!("#define {text}\n")).collect();
    lines + include_str!("queens.c")
}

fn all(macros: &[&str]) -> String {
    one(&[macros, &["WANTED 1000"]].concat())
}

impl Class {
    fn hand_in(&self, student: &str, file: &str, text: impl AsRef<[u8]>) {
        self.write(&format!("class/{student}/{file}"), text);
    }

    fn grade_c(&self, arguments: &[&str]) -> Assert {
        self.grade(&[&["--assignment", "c"], arguments].concat())
    }
}
