//! rustc's errors and warnings, from its JSON.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use crate::location::Location;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostic {
    /// Such as `E0308`, or the name of a lint.
    pub code: Option<String>,
    /// The first line, less `error:`.
    pub message: String,
    /// All that a terminal would show.
    pub rendered: String,
    /// Where it points. An error of the linker or of the machine points nowhere.
    pub location: Option<Location>,
    /// The bytes of that file that it points to.
    pub bytes: Range<usize>,
    /// Each way to mend that file that the compiler offers: some bytes, and what to put there.
    pub suggestions: Vec<Vec<(Range<usize>, String)>>,
    /// The files that it mentions outside the workspace, such as those of `std`.
    foreign_files: Vec<String>,
    is_over_limit: bool,
}

impl Diagnostic {
    /// An error of our own, or one that was not JSON.
    pub fn plain(text: &str) -> Diagnostic {
        let first_line = text.lines().next().unwrap_or_default();
        let message = first_line.trim_start_matches("error: ").into();
        Diagnostic { message, rendered: text.into(), ..Diagnostic::default() }
    }

    pub(crate) fn over_limit(text: &str) -> Diagnostic {
        Diagnostic { is_over_limit: true, ..Diagnostic::plain(text) }
    }

    /// Whether no fault of the machine could have caused it.
    pub(crate) fn is_the_codes_own(&self) -> bool {
        self.location.is_some() || self.is_over_limit
    }

    /// The errors in the output of a rustc that failed in `workspace`. There is at least one.
    pub fn errors_in(output: &str, workspace: &Path) -> Vec<Diagnostic> {
        let mut errors = Diagnostic::of_level("error", output, workspace);
        errors.retain(|error| error.location.is_some() || !error.message.starts_with("aborting"));
        if errors.is_empty() {
            errors.push(Diagnostic::plain(output));
        }
        errors
    }

    pub(crate) fn of_level(level: &str, output: &str, workspace: &Path) -> Vec<Diagnostic> {
        let lines = output.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let wanted = lines.filter(|json| text(&json["level"]).starts_with(level));
        wanted.map(|json| Diagnostic::from_json(&json, workspace)).collect()
    }

    fn from_json(json: &Value, workspace: &Path) -> Diagnostic {
        // Its name is random, and would make the same code's messages differ.
        let tidy = |json| text(json).replace(&*workspace.to_string_lossy(), ".");
        let primary = items(&json["spans"]).find(|span| span["is_primary"] == true).map(outermost);
        let suggestion = |help: &Value| {
            let is_here =
                |span: &&Value| primary.is_some_and(|it| it["file_name"] == span["file_name"]);
            let part =
                |span: &Value| Some((bytes(span), span["suggested_replacement"].as_str()?.into()));
            Some(Vec::from_iter(items(&help["spans"]).filter(is_here).filter_map(part)))
                .filter(|it| !it.is_empty())
        };
        let location = |span: &Value| {
            let line = span["line_start"].as_u64()?.try_into().ok()?;
            Some(Location::new(text(&span["file_name"]), line))
        };
        let parts = items(&json["children"]).chain([json]);
        let files = parts.flat_map(|part| items(&part["spans"])).map(|s| text(&s["file_name"]));
        let is_foreign =
            |file: &&str| !workspace.join(file).is_file() || Path::new(file).has_root();
        Diagnostic {
            code: json["code"]["code"].as_str().map(String::from),
            message: tidy(&json["message"]),
            rendered: tidy(&json["rendered"]),
            location: primary.and_then(location),
            bytes: primary.map(bytes).unwrap_or_default(),
            suggestions: items(&json["children"]).filter_map(suggestion).collect(),
            foreign_files: files.filter(is_foreign).map(String::from).collect(),
            is_over_limit: false,
        }
    }

    /// The lines of [`Diagnostic::rendered`], less the notes on files that the reader cannot edit.
    pub fn own_lines(&self) -> Vec<&str> {
        let lines: Vec<&str> = self.rendered.lines().collect();
        let is_heading = |line: &str| ["error", "note", "help"].iter().any(|h| line.starts_with(h));
        let is_foreign = |line: &str| self.foreign_files.iter().any(|file| line.contains(file));
        // A part begins with a heading, or with a foreign file that has no heading of its own.
        let parts =
            lines.chunk_by(|one, next| !is_heading(next) && (is_heading(one) || !is_foreign(next)));
        let is_kept = |(index, part): &(usize, &[&str])| {
            *index == 0 || !part.iter().any(|line| is_foreign(line))
        };
        let mut kept: Vec<&str> =
            parts.enumerate().filter(is_kept).flat_map(|(_, part)| part).copied().collect();
        while kept.pop_if(|line| matches!(line.trim(), "" | "|")).is_some() {}
        kept
    }
}

/// Where a macro was used, for a span inside what it expands to.
fn outermost(span: &Value) -> &Value {
    let is_macro = text(&span["expansion"]["macro_decl_name"]).ends_with('!');
    if is_macro { outermost(&span["expansion"]["span"]) } else { span }
}

fn bytes(span: &Value) -> Range<usize> {
    let offset = |name| span[name].as_u64().unwrap_or_default() as usize;
    offset("byte_start")..offset("byte_end")
}

fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}

fn items(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}
