//! Colours for Rust and C. It takes any text, and loses none of it.

use askama::Template;
use queens_checks::text::escape_controls;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    C,
}

/// One line of code, as runs of text and the style class of each.
#[derive(Default, Template)]
#[template(path = "line.html")]
pub struct Line(Vec<(Class, String)>);

type Class = Option<&'static str>;

pub fn lines(code: &str, language: Language) -> Vec<Line> {
    let mut lines = vec![Line::default()];
    let mut add = |class, text: &str| {
        for (index, piece) in text.split('\n').enumerate() {
            lines.extend((index > 0).then(Line::default));
            let Line(runs) = lines.last_mut().expect("there is always a line");
            runs.extend((!piece.is_empty()).then(|| (class, escape_controls(piece))));
        }
    };
    let code = code.strip_suffix('\n').unwrap_or(code);
    let (mut plain_from, mut at) = (0, 0);
    while let Some(first) = code[at..].chars().next() {
        let (class, length) = token(&code[at..], first, language);
        if class.is_some() {
            add(None, &code[plain_from..at]);
            add(class, &code[at..at + length]);
            plain_from = at + length;
        }
        at += length;
    }
    add(None, &code[plain_from..]);
    lines
}

/// The class and the length of the token at the start of `code`, which begins with `first`.
fn token(code: &str, first: char, language: Language) -> (Class, usize) {
    let run_of = |belongs: fn(char) -> bool| code.find(|c| !belongs(c)).unwrap_or(code.len());
    match first {
        '/' if code.starts_with("//") => (Some("comment"), run_of(|c| c != '\n')),
        '/' if code.starts_with("/*") => (Some("comment"), block_comment(code, language)),
        '"' => (Some("text"), string(code)),
        '\'' => character(code).map_or((None, 1), |length| (Some("text"), length)),
        _ if is_in_word(first) => match raw_string(code) {
            Some(length) => (Some("text"), length),
            None => {
                let (word, after) = code.split_at(run_of(is_in_word));
                (word_class(word, after, language), word.len())
            }
        },
        ' ' => (None, run_of(|c| c == ' ')),
        _ => (None, first.len_utf8()),
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn word_class(word: &str, after: &str, language: Language) -> Class {
    if word.starts_with(|c: char| c.is_ascii_digit()) || matches!(word, "true" | "false") {
        Some("value")
    } else if is_keyword(word, language) {
        Some("keyword")
    } else if word.starts_with(char::is_uppercase) || is_primitive(word) {
        Some("type")
    } else {
        ["(", "!(", "!["].iter().any(|call| after.starts_with(call)).then_some("call")
    }
}

#[rustfmt::skip]
fn is_keyword(word: &str, language: Language) -> bool {
    let in_both = matches!(word, "break" | "const" | "continue" | "else" | "enum" | "extern" | "for"
        | "if" | "return" | "static" | "struct" | "while");
    in_both || match language {
        Language::Rust => matches!(word, "as" | "async" | "await" | "crate" | "dyn" | "fn" | "impl"
            | "in" | "let" | "loop" | "match" | "mod" | "move" | "mut" | "pub" | "ref" | "self"
            | "super" | "trait" | "type" | "unsafe" | "use" | "where"),
        Language::C => matches!(word, "case" | "default" | "define" | "do" | "goto" | "include"
            | "int" | "long" | "short" | "sizeof" | "switch" | "typedef" | "unsigned" | "void"),
    }
}

fn is_primitive(word: &str) -> bool {
    let width = word.strip_prefix(['i', 'u', 'f']);
    matches!(word, "bool" | "char" | "str")
        || matches!(width, Some("8" | "16" | "32" | "64" | "128" | "size"))
}

fn block_comment(code: &str, language: Language) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < code.len() {
        match code.as_bytes()[at..] {
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            [b'/', b'*', ..] if language == Language::Rust => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

fn string(code: &str) -> usize {
    let mut is_escaped = true;
    let end = code.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    end.map_or(code.len(), |end| end + 1)
}

fn raw_string(code: &str) -> Option<usize> {
    let fenced = code.strip_prefix(['b', 'c']).unwrap_or(code).strip_prefix('r')?;
    let fence = &fenced[..fenced.find(|c| c != '#')?];
    let body = fenced[fence.len()..].strip_prefix('"')?;
    let after = body.split_once(&format!("\"{fence}")).map_or("", |(_, after)| after);
    Some(code.len() - after.len())
}

/// None for the quote of a lifetime or a label.
fn character(code: &str) -> Option<usize> {
    const LONGEST_ESCAPE: usize = r"{10FFFF}'".len();
    let mut characters = code.char_indices().skip(1);
    let (_, first) = characters.next()?;
    let (skipped, room) = if first == '\\' { (1, LONGEST_ESCAPE) } else { (0, 1) };
    characters.skip(skipped).take(room).find(|&(_, c)| c == '\'').map(|(at, _)| at + 1)
}
