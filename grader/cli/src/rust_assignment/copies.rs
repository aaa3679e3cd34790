//! Steps that are our own public code, but for names, comments and layout.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use queens_checks::step::StepSources;
use queens_checks::steps::{self, STEPS};
use queens_repair::on_own_thread;

use crate::embedded;

/// Honest answers share shorter functions, and shorter steps. Both are in tokens.
const SHORTEST_FUNCTION: usize = 30;
const SHORTEST_STEP: usize = 75;
/// A copy may be fitted to its place.
const LEAST_PERCENT: usize = 90;
const KEYWORDS: &str =
    "as break continue else false fn for if in let loop match mut return true while";

/// A function's tokens, with every name alike.
type Body = Vec<String>;

static ENGINE: LazyLock<Vec<Body>> = LazyLock::new(|| bodies(embedded::engine().values()));
/// Without what the stub gives to everyone.
static REFERENCES: LazyLock<BTreeMap<u8, Vec<Body>>> = LazyLock::new(|| {
    let written = STEPS.iter().map(|step| {
        let (given, all) = (bodies([step.text.stub]), bodies(embedded::reference(step).values()));
        (step.number, all.into_iter().filter(|body| !given.contains(body)).collect())
    });
    written.collect()
});

/// In words, for each such step.
pub fn among(own: &StepSources) -> Vec<String> {
    let mut copies = Vec::new();
    for step in steps::begun(own) {
        let theirs: HashSet<Body> = bodies(own[&step.number].values()).into_iter().collect();
        for (what, ours) in [("solution", &REFERENCES[&step.number]), ("engine", &*ENGINE)] {
            let whole: usize = ours.iter().map(Vec::len).sum();
            let shared: usize =
                ours.iter().filter(|body| theirs.contains(*body)).map(Vec::len).sum();
            if whole >= SHORTEST_STEP && 100 * shared >= LEAST_PERCENT * whole {
                copies.push(format!("step {} is like our {what}", step.number));
            }
        }
    }
    copies
}

fn bodies(texts: impl IntoIterator<Item = impl AsRef<str>> + Send) -> Vec<Body> {
    let find = || {
        let mut found = Vec::new();
        let mut unread: Vec<TokenStream> =
            texts.into_iter().flat_map(|text| text.as_ref().parse()).collect();
        while let Some(stream) = unread.pop() {
            let mut is_function = false;
            for token in stream {
                match token {
                    TokenTree::Ident(word) => is_function |= word == "fn",
                    TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                        if std::mem::take(&mut is_function) {
                            found.push(shape(group.stream()));
                        } else {
                            unread.push(group.stream());
                        }
                    }
                    _ => {}
                }
            }
        }
        found.retain(|body| body.len() >= SHORTEST_FUNCTION);
        Some(found)
    };
    on_own_thread(find).unwrap_or_default()
}

/// Without commas and braces, which a formatter adds and removes, and without doc comments.
fn shape(body: TokenStream) -> Body {
    let (mut words, mut open) = (Body::new(), vec![body.into_iter()]);
    while let Some(tokens) = open.last_mut() {
        match tokens.next() {
            None => drop(open.pop()),
            Some(TokenTree::Punct(mark)) if mark.as_char() == '#' => drop(tokens.next()),
            Some(TokenTree::Punct(mark)) if mark.as_char() == ',' => {}
            Some(TokenTree::Ident(name)) if !KEYWORDS.split(' ').any(|word| name == word) => {
                words.push(String::new());
            }
            Some(TokenTree::Group(group)) => {
                words.extend((group.delimiter() != Delimiter::Brace).then(|| "(".into()));
                open.push(group.stream().into_iter());
            }
            Some(token) => words.push(token.to_string()),
        }
    }
    words
}
