//! Which of a submission's files are the two programs.

use queens_runner::Files;

use super::programs::{CProgram, PROGRAMS};

/// The words by which a file's name may point to each program.
const CLUES: [&[&str]; 2] = [&["one", "single", "first"], &["all", "every", "bonus"]];
const COUNTS: [&str; 2] = ["1sol", "92sol"];

pub struct Choice {
    /// The file of each program, if it was handed in.
    pub programs: [Option<String>; 2],
    pub notes: Vec<String>,
}

impl Choice {
    /// The error says why there is no telling which files to grade.
    pub fn of(files: &Files) -> Result<Choice, String> {
        let is_program = |name: &&String| {
            name.ends_with(".c")
                && (has_main(&files[*name]) || PROGRAMS.iter().any(|s| is_for(name, s)))
        };
        let candidates: Vec<&String> = files.keys().filter(is_program).collect();
        let mut choice = Choice { programs: [None, None], notes: Vec::new() };
        for (part, program) in PROGRAMS.iter().enumerate() {
            let those = |fits: &dyn Fn(&str) -> bool| -> Vec<&String> {
                candidates.iter().copied().filter(|name| fits(name)).collect()
            };
            let by_certainty = [
                those(&|name| is_for(name, program)),
                those(&|name| part_named(name) == Some(part)),
                // A program whose name says nothing can only be the deliverable.
                those(&|name| !program.wants_all && part_named(name).is_none()),
            ];
            let Some(best) = by_certainty.iter().find(|names| !names.is_empty()) else { continue };
            if let Some(other) = best.iter().find(|name| files[**name] != files[best[0]]) {
                return Err(format!("either {} or {other} could be {}.c", best[0], program.name));
            }
            if !is_for(best[0], program) {
                choice.notes.push(format!("{} is graded as {}.c", best[0], program.name));
            }
            choice.programs[part] = Some(best[0].clone());
        }
        if choice.programs == [None, None] {
            return Err("it holds no C program".into());
        }
        if choice.programs[0].is_none() {
            choice.notes.push(format!("the bonus came without {}.c", PROGRAMS[0].name));
        }
        let is_left = |name: &&str| !choice.programs.iter().flatten().any(|chosen| chosen == name);
        let left: Vec<&str> = candidates.iter().map(|name| name.as_str()).filter(is_left).collect();
        if !left.is_empty() {
            choice.notes.push(format!("other programs not graded: {}", left.join(", ")));
        }
        Ok(choice)
    }
}

fn is_for(name: &str, program: &CProgram) -> bool {
    name.strip_suffix(".c") == Some(program.name)
}

/// The program that the name points to, if it points to just one. `jones.c` and `allen.c` do not.
fn part_named(name: &str) -> Option<usize> {
    let spaced = name.replace("queens", " ").replace("queen", " ").replace("sol", " sol");
    let words: Vec<&str> = spaced.split(|c: char| !c.is_alphabetic()).collect();
    let squashed: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let by_word = [0, 1].map(|part| CLUES[part].iter().any(|clue| words.contains(clue)));
    // Platforms put ids into names, so a number counts only just before `sol`.
    let by_count = COUNTS.map(|count| squashed.contains(count));
    match if by_word.contains(&true) { by_word } else { by_count } {
        [true, false] => Some(0),
        [false, true] => Some(1),
        _ => None,
    }
}

/// Whether the text has the word `main` before a bracket, outside `//` comments.
pub(super) fn has_main(text: &str) -> bool {
    text.lines().filter(|line| !line.trim_start().starts_with("//")).any(|line| {
        line.match_indices("main").any(|(at, word)| {
            line[at + word.len()..].trim_start().starts_with('(')
                && !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
        })
    })
}
