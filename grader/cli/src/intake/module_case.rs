//! Spelling source files' names as the compiler will look for them.
//!
//! On Windows and macOS `mod helpers;` finds `Helpers.rs`, and cargo finds `Lib.rs`. On Linux
//! neither does, and that must not cost points.

use std::collections::{BTreeMap, BTreeSet};

use super::names;

const FIXED_NAMES: [&str; 4] = ["lib", "main", "mod", "bin"];

/// `files` maps each path below `src/` to its text.
pub fn respell(mut files: BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut spellings: BTreeSet<&str> = FIXED_NAMES.into();
    for text in files.values() {
        spellings.extend(declared_modules(text).chain(quoted_path_parts(text)));
    }
    let by_lower_case: BTreeMap<_, _> =
        spellings.iter().map(|name| (name.to_lowercase(), *name)).collect();
    let spell = |part: &str| match by_lower_case.get(&part.to_lowercase()) {
        Some(&wanted) if !spellings.contains(part) => wanted.to_owned(),
        _ => part.to_owned(),
    };
    let renames: Vec<_> = files
        .keys()
        .map(|path| {
            let parts: Vec<_> = names::without_ending(path).split('/').map(spell).collect();
            (path.clone(), parts.join("/") + ".rs")
        })
        .collect();
    for (old, new) in renames {
        if !files.contains_key(&new)
            && let Some(text) = files.remove(&old)
        {
            files.insert(new, text);
        }
    }
    files
}

/// The names in `mod name;` and `mod name {`.
fn declared_modules(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices("mod").filter_map(|(at, keyword)| {
        let after = text[at + keyword.len()..].strip_prefix(char::is_whitespace)?.trim_start();
        let after = after.strip_prefix("r#").unwrap_or(after);
        let (name, rest) = after.split_at(after.find(|c: char| !c.is_alphanumeric() && c != '_')?);
        rest.trim_start().starts_with([';', '{']).then_some(name)
    })
}

/// The parts of `"Dir/File.rs"`, as `#[path]` and `include!` take it.
fn quoted_path_parts(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').filter_map(|quoted| quoted.strip_suffix(".rs")).flat_map(|path| path.split('/'))
}
