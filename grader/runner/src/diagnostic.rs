//! rustc's errors and warnings, from its JSON.

use std::ops::Range;
use std::path::Path;

use nojson::{RawJson, RawJsonValue};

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
        let lines = output.lines().filter_map(|line| RawJson::parse(line).ok());
        let wanted = lines.filter(|json| text(json.value(), "level").starts_with(level));
        wanted.map(|json| Diagnostic::from_json(json.value(), workspace)).collect()
    }

    fn from_json(json: RawJsonValue, workspace: &Path) -> Diagnostic {
        // Its name is random, and would make the same code's messages differ.
        let tidy = |name| text(json, name).replace(&*workspace.to_string_lossy(), ".");
        let is_primary = |span: &RawJsonValue| field(*span, "is_primary") == Some(true);
        let primary = items(json, "spans").into_iter().find(is_primary).map(outermost);
        let file = |span| text(span, "file_name");
        let suggestion = |help| {
            let here =
                items(help, "spans").into_iter().filter(|it| Some(file(*it)) == primary.map(file));
            let part = |span| Some((bytes(span), field(span, "suggested_replacement")?));
            Some(Vec::from_iter(here.filter_map(part))).filter(|it| !it.is_empty())
        };
        let location = |span| Some(Location::new(&file(span), field(span, "line_start")?));
        let children = items(json, "children");
        let files = children.iter().chain([&json]).flat_map(|part| items(*part, "spans")).map(file);
        let is_foreign =
            |file: &String| !workspace.join(file).is_file() || Path::new(file).has_root();
        Diagnostic {
            code: member(json, "code").and_then(|code| field(code, "code")),
            message: tidy("message"),
            rendered: tidy("rendered"),
            location: primary.and_then(location),
            bytes: primary.map(bytes).unwrap_or_default(),
            suggestions: children.iter().copied().filter_map(suggestion).collect(),
            foreign_files: files.filter(is_foreign).collect(),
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
fn outermost<'t, 'r>(span: RawJsonValue<'t, 'r>) -> RawJsonValue<'t, 'r> {
    let of_macro =
        member(span, "expansion").filter(|it| text(*it, "macro_decl_name").ends_with('!'));
    of_macro.and_then(|expansion| member(expansion, "span")).map_or(span, outermost)
}

fn bytes(span: RawJsonValue) -> Range<usize> {
    let offset = |name| field(span, name).unwrap_or_default();
    offset("byte_start")..offset("byte_end")
}

fn text(json: RawJsonValue, name: &str) -> String {
    field(json, name).unwrap_or_default()
}

fn items<'t, 'r>(json: RawJsonValue<'t, 'r>, name: &str) -> Vec<RawJsonValue<'t, 'r>> {
    member(json, name).and_then(|it| it.to_array().ok()).map(Vec::from_iter).unwrap_or_default()
}

/// Nothing, if it is missing or of another type.
fn field<'t, 'r, T: TryFrom<RawJsonValue<'t, 'r>>>(
    json: RawJsonValue<'t, 'r>,
    name: &str,
) -> Option<T> {
    member(json, name)?.try_into().ok()
}

fn member<'t, 'r>(json: RawJsonValue<'t, 'r>, name: &str) -> Option<RawJsonValue<'t, 'r>> {
    json.to_member(name).ok()?.optional()
}
