//! Decides whether a step means the same as a module of one crate as it does as a crate.
//!
//! Most of a small build is rustc's start-up, so one call for all steps is far cheaper. The scan is
//! cautious: whatever could tell the two apart, or is merely unusual, gets a crate of its own. Only
//! a merged build that succeeds is trusted; one that fails is done again crate by crate.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::Part;

const DEEPEST: usize = 64;
const LARGEST: usize = 200_000;
/// Words that reach past the module, or whose meaning depends on where the crate ends.
const REFUSED: &str = "crate super mod extern unsafe trait macro_rules queens_probe type_name \
                       type_name_of_val";
const ATTRIBUTES: &str = "doc derive allow warn expect inline must_use default track_caller";
const MACROS: &str = "vec format print println eprint eprintln write writeln dbg todo panic \
                      unimplemented unreachable assert assert_eq assert_ne debug_assert \
                      debug_assert_eq debug_assert_ne matches";
/// Macros that could read a file or see the crate, under any name that they are imported as.
const REVEALING: &str = "include include_str include_bytes env option_env module_path";
const BEFORE_NEGATION: &str = "if while return match in else break";

/// The text of the part as one module, if it means the same that way.
pub(super) fn as_module<'a>(part: &Part<'a>) -> Option<&'a str> {
    let text = part.sources.get("lib.rs").filter(|text| text.len() <= LARGEST)?;
    let tokens: Vec<TokenTree> = text.parse::<TokenStream>().ok()?.into_iter().collect();
    // Our imports go at the end, where a dangling attribute or `pub` must not adopt them.
    let ends_whole = tokens.last().is_some_and(|last| is(last, ";") || braces(last).is_some());
    let own_types = tokens.windows(2).filter(|pair| is(&pair[0], "struct") || is(&pair[0], "enum"));
    let scan = Scan { own_types: own_types.map(|pair| pair[1].to_string()).collect() };
    (!part.step.optimized && ends_whole && scan.is_plain(&tokens, 0)).then_some(text)
}

struct Scan {
    own_types: Vec<String>,
}

impl Scan {
    fn is_plain(&self, tokens: &[TokenTree], depth: usize) -> bool {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let rest = &tokens[index + 1..];
            let plain = match token {
                _ if is_test_module(&tokens[index..]) => {
                    index += 4;
                    true
                }
                TokenTree::Punct(punct) if punct.as_char() == '#' => is_plain_attribute(rest),
                TokenTree::Group(group) => {
                    depth < DEEPEST && self.is_plain(&inside(group), depth + 1)
                }
                TokenTree::Ident(ident) => {
                    let before = index.checked_sub(1).map(|before| &tokens[before]);
                    self.is_plain_word(&ident.to_string(), before, rest, depth)
                }
                _ => true,
            };
            if !plain {
                return false;
            }
            index += 1;
        }
        true
    }

    fn is_plain_word(
        &self,
        word: &str,
        before: Option<&TokenTree>,
        rest: &[TokenTree],
        depth: usize,
    ) -> bool {
        if word.starts_with("r#") || listed(REFUSED, word) || listed(REVEALING, word) {
            return false;
        }
        match (word, rest) {
            ("impl", _) if before.is_some_and(|token| is_one_of(token, ": > & mut")) => true,
            ("impl", _) => depth == 0 && self.implements_own_type(rest),
            (_, [bang, TokenTree::Group(_), ..]) if is(bang, "!") => {
                listed(MACROS, word) || listed(BEFORE_NEGATION, word)
            }
            _ => true,
        }
    }

    /// Whether an `impl` is for a type of this file and has no type parameters. Then the orphan and
    /// overlap rules say the same in both builds, and no other step can see the difference.
    fn implements_own_type(&self, after_impl: &[TokenTree]) -> bool {
        let length = after_impl.iter().take_while(|token| braces(token).is_none()).count();
        let mut header = without_lifetimes(&after_impl[..length]);
        if let Some(position) = header.iter().position(|word| word == "for") {
            if header[0] == "<" {
                return false;
            }
            header.drain(..=position);
        }
        matches!(&header[..], [name] if self.own_types.contains(name))
    }
}

/// The words of an `impl` header, less any `<'a>`.
fn without_lifetimes(header: &[TokenTree]) -> Vec<String> {
    let mut words: Vec<String> = header.iter().map(TokenTree::to_string).collect();
    while let Some(start) = words.windows(4).position(|w| w[0] == "<" && w[1] == "'" && w[3] == ">")
    {
        words.drain(start..start + 4);
    }
    words
}

fn is_plain_attribute(after_hash: &[TokenTree]) -> bool {
    match after_hash {
        [TokenTree::Group(group), ..] => is_listed_attribute(group),
        [bang, TokenTree::Group(group), ..] => is(bang, "!") && is_listed_attribute(group),
        _ => false,
    }
}

fn is_listed_attribute(group: &Group) -> bool {
    inside(group).first().is_some_and(|name| is_one_of(name, ATTRIBUTES))
}

/// `#[cfg(test)] mod name { … }`, which neither build compiles.
fn is_test_module(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [hash, attribute, keyword, _, body, ..]
        if is(hash, "#") && is(keyword, "mod") && braces(body).is_some()
            && attribute.to_string().replace(' ', "") == "[cfg(test)]")
}

fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

fn braces(token: &TokenTree) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
        _ => None,
    }
}

fn is(token: &TokenTree, word: &str) -> bool {
    match token {
        TokenTree::Ident(ident) => ident == word,
        TokenTree::Punct(punct) => word.len() == 1 && word.starts_with(punct.as_char()),
        _ => false,
    }
}

fn is_one_of(token: &TokenTree, words: &str) -> bool {
    words.split_ascii_whitespace().any(|word| is(token, word))
}

fn listed(words: &str, word: &str) -> bool {
    words.contains(word) && words.split_ascii_whitespace().any(|listed| listed == word)
}
