//! Adds calls of the recorder to a copy of a student's source.
//!
//! Text is only ever inserted, and never a newline, so every line keeps its number. The types stay
//! the student's own, with whatever fields and helper methods they have.

use std::fmt::Write;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use queens_checks::step::Purpose;

const RECORDER: &str = "step1_board::queens_recorder";
const INTEGERS: [&str; 10] =
    ["usize", "isize", "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"];
const DEEPEST: usize = 64;

/// The source of a file of the step with this purpose, recording. What cannot be read stays as it is.
pub fn instrument(purpose: Purpose, text: &str) -> String {
    let mut editor = Editor { purpose, insertions: Vec::new() };
    if let Ok(tokens) = text.parse::<TokenStream>() {
        editor.walk(tokens, Scope::Items, 0);
    }
    proc_macro2::extra::invalidate_current_thread_spans();
    editor.insertions.sort_by_key(|&(offset, _)| offset);
    let (mut result, mut copied) = (String::new(), 0);
    for (offset, insertion) in editor.insertions {
        result.extend([&text[copied..offset], &insertion]);
        copied = offset;
    }
    result + &text[copied..]
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Items,
    /// Directly inside `impl Board`.
    BoardMethods,
    /// Anywhere inside a function whose calls are recorded.
    Recorded,
}

struct Function<'a> {
    name: &'a Ident,
    /// The words of each parameter.
    params: Vec<Vec<String>>,
    /// What stands between the parameters and the body, such as `-> bool`.
    returns: String,
    body: &'a Group,
}

impl<'a> Function<'a> {
    /// The function that follows the word `fn`, unless it is a type or has no body.
    fn parse(tokens: &'a [TokenTree]) -> Option<Function<'a>> {
        let [TokenTree::Ident(name), rest @ ..] = tokens else { return None };
        let end = rest.iter().position(|t| group(t, Delimiter::Brace).is_some() || is(t, ";"))?;
        let body = group(&rest[end], Delimiter::Brace)?;
        // Brackets after `Fn` belong to a bound among the generics.
        let open = (0..end).find(|&index| {
            group(&rest[index], Delimiter::Parenthesis).is_some()
                && (index == 0 || is(&rest[index - 1], ">") && !is(&rest[index.max(2) - 2], "-"))
        })?;
        let words = group(&rest[open], Delimiter::Parenthesis)?.stream().into_iter();
        let words: Vec<String> = words.map(|word| word.to_string()).collect();
        let params = words.split(|word| word == ",").filter(|words| !words.is_empty());
        let params = params.map(<[String]>::to_vec).collect();
        let returns = rest[open + 1..end].iter().cloned().collect::<TokenStream>().to_string();
        Some(Function { name, params, returns, body })
    }

    /// The names of the parameters whose type passes the test.
    fn named(&self, test: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
        self.params.iter().filter_map(move |words| {
            let words = &words[usize::from(words[0] == "mut")..];
            let [name, colon, kind @ ..] = words else { return None };
            (colon == ":" && name != "_" && test(&kind.concat())).then_some(name.as_str())
        })
    }
}

struct Editor {
    purpose: Purpose,
    insertions: Vec<(usize, String)>,
}

impl Editor {
    fn walk(&mut self, stream: TokenStream, scope: Scope, depth: usize) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        // The scope of the next pair of braces, or nothing if they are to be left alone.
        let inherited = Some(if scope == Scope::Recorded { scope } else { Scope::Items });
        let mut next_scope = inherited;
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            if let TokenTree::Group(group) = token {
                if let Some(inner) = next_scope.filter(|_| depth < DEEPEST) {
                    self.walk(group.stream(), inner, depth + 1);
                }
                if group.delimiter() == Delimiter::Brace {
                    next_scope = inherited;
                }
            } else if is(token, "macro_rules") {
                next_scope = None;
            } else if is(token, "impl") && after.first().is_some_and(|name| is(name, "Board")) {
                next_scope = Some(Scope::BoardMethods);
            } else if is(token, "fn")
                && let Some(function) = Function::parse(after)
            {
                let is_const = before.iter().rev().take(2).any(|word| is(word, "const"));
                next_scope = (!is_const).then(|| self.function(&function, scope));
            } else if is(token, "return") && scope == Scope::Recorded && starts_statement(before) {
                let mark = format!("{RECORDER}::returning(line!()); ");
                self.insertions.push((token.span().byte_range().start, mark));
            }
        }
    }

    /// Edits one function, and gives the scope of its body.
    fn function(&mut self, function: &Function, scope: Scope) -> Scope {
        let name = function.name.to_string();
        let takes_square = function.params.len() == 3;
        match (self.purpose, name.as_str()) {
            (Purpose::Board, _) if scope != Scope::BoardMethods => {}
            (Purpose::Board, "place" | "remove") if takes_square => {
                let call = format!(
                    "crate::queens_recorder::change(\"{name}\", (self, row, col), Self::unrecorded_{name})"
                );
                self.put_in_front(function, "&mut self", &call);
            }
            // A helper method's moves then count as made by the solver's line that called it.
            (Purpose::Board, _) => self.begin_body(function, "#![track_caller]".into()),
            (Purpose::IsSafe, "is_safe")
                if takes_square && function.named(|kind| kind.ends_with("Board")).count() == 1 =>
            {
                let call = format!("{RECORDER}::ask((board, row, col), unrecorded_is_safe)");
                self.put_in_front(function, "board: &step1_board::Board", &call);
            }
            (Purpose::IsSafe, _) => {}
            _ => {
                self.record_calls(function);
                return Scope::Recorded;
            }
        }
        Scope::Items
    }

    /// Renames the function, and gives its name to one that calls it through the recorder.
    fn put_in_front(&mut self, function: &Function, first_param: &str, call: &str) {
        let Function { name, returns, .. } = function;
        let front = format!(
            "{name}({first_param}, row: usize, col: usize) {returns} \
             {{ #![track_caller] {call} }} fn unrecorded_"
        );
        self.insertions.push((name.span().byte_range().start, front));
    }

    fn record_calls(&mut self, function: &Function) {
        let mut args = String::new();
        for name in function.named(|kind| INTEGERS.contains(&kind)) {
            let _ = write!(args, "(\"{name}\", {name} as i128),");
        }
        let board = function.named(|kind| kind == "&mutBoard").next();
        let view = |name: &str| board.map_or("None".into(), |_| format!("Some(&*{name})"));
        let tail = function
            .body
            .stream()
            .into_iter()
            .last()
            .filter(|token| !is(token, ";") && group(token, Delimiter::Brace).is_none());
        let end = tail.map_or(function.body.span_close(), |token| token.span()).end().line;
        let (name, seen) = (function.name, view(board.unwrap_or_default()));
        let mut opening =
            format!("let recorded_call = {RECORDER}::enter(\"{name}\", &[{args}], {seen}, {end});");

        // In a closure, the body's `return` comes back here, where its value and board can be noted.
        let returns = function.returns.replace(' ', "");
        if ["", "->bool"].contains(&returns.as_str()) {
            if let Some(board) = board {
                let _ = write!(
                    opening,
                    "let recorded_board = {board}; let mut {board} = &mut *recorded_board;"
                );
            }
            let _ = write!(opening, "let recorded_value = (move || {returns} {{");
            let closing =
                format!("}})(); recorded_call.leave(recorded_value, {})", view("recorded_board"));
            self.insertions.push((function.body.span_close().byte_range().start, closing));
        }
        self.begin_body(function, opening);
    }

    /// Inserts after the opening brace and any inner attributes.
    fn begin_body(&mut self, function: &Function, text: String) {
        let tokens: Vec<TokenTree> = function.body.stream().into_iter().collect();
        let attributes =
            tokens.as_chunks::<3>().0.iter().take_while(|t| is(&t[0], "#") && is(&t[1], "!"));
        let last = attributes.last().map_or(function.body.span_open(), |tokens| tokens[2].span());
        // Ahead of the others, which share its location when the body is empty.
        self.insertions.insert(0, (last.byte_range().end, text));
    }
}

fn starts_statement(before: &[TokenTree]) -> bool {
    before.last().is_none_or(|last| is(last, ";") || group(last, Delimiter::Brace).is_some())
}

fn group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

fn is(token: &TokenTree, word: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == word
}
