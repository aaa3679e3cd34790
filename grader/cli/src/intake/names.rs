//! What the name of a file or folder tells us. Letter case never matters.

const ARCHIVE_ENDINGS: [&str; 9] = ["tar", "gz", "tgz", "zip", "7z", "rar", "xz", "bz2", "zst"];
const LONGEST_NAME: usize = 255;

pub fn ends_in(name: &str, endings: &[&str]) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

pub fn has_archive_ending(name: &str) -> bool {
    ends_in(name, &ARCHIVE_ENDINGS)
}

pub fn without_ending(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn without_archive_ending(mut name: &str) -> &str {
    while has_archive_ending(name) && !without_ending(name).is_empty() {
        name = without_ending(name);
    }
    name
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
}

/// The 2 of `step2-is-safe`.
pub fn step_number(name: &str) -> Option<u8> {
    let (word, rest) = name.split_at_checked(4)?;
    let number = rest.split(|c: char| !c.is_alphanumeric()).next()?;
    number.parse().ok().filter(|_| word.eq_ignore_ascii_case("step"))
}

pub fn is_src(name: &str) -> bool {
    name.eq_ignore_ascii_case("src")
}

pub fn is_rust(name: &str) -> bool {
    ends_in(name, &["rs"])
}

/// The name without the `.txt` that Notepad adds unasked.
pub fn without_txt(name: &str) -> &str {
    if ends_in(name, &["txt"]) { without_ending(name) } else { name }
}

pub fn is_c(name: &str) -> bool {
    ends_in(without_txt(name), &["c", "h"])
}

pub fn is_readme(name: &str) -> bool {
    name.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("readme"))
}

/// What systems and tools leave behind: `.git`, `.queens`, `._lib.rs` and the like.
pub fn is_hidden(name: &str) -> bool {
    // Platforms write `. Doe` for somebody who has only one name.
    (name.starts_with('.') && !name.starts_with(". ")) || name.eq_ignore_ascii_case("__MACOSX")
}

/// Never graded, unless it is a module inside a step's `src`.
pub fn is_never_graded(folder: &str) -> bool {
    folder.eq_ignore_ascii_case("target") || folder.eq_ignore_ascii_case("solutions")
}

/// A name that the course gives to everybody's work, so that it names no student.
pub fn is_course_name(name: &str) -> bool {
    let name = without_archive_ending(name).to_lowercase();
    let before_copy_number = name.split(" (").next().unwrap_or(&name);
    ["pa0", "queens", "queens-main", "handout", "submission"].contains(&before_copy_number)
}

/// Whether a source file of this name stays where it is put, on any system.
pub fn is_portable(name: &str) -> bool {
    name.len() <= LONGEST_NAME && !name.contains(is_reserved)
}

/// The portable name, in lower case, under which a C file is kept and compiled.
pub fn c_file_name(name: &str) -> String {
    let mut name = name.to_lowercase().replace(is_reserved, "_");
    let start = name.char_indices().find(|(at, _)| name.len() - at <= LONGEST_NAME);
    name.split_off(start.map_or(0, |(at, _)| at))
}

fn is_reserved(c: char) -> bool {
    c.is_control() || r#"/\:*?"<>|"#.contains(c)
}

/// A few names for a message.
pub fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 4;
    match names.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
