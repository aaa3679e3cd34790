//! Many candidates in one crate. Each function that they edit gets a copy for each, and calls the
//! one that the question names.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use queens_checks::step::Sources;
use syn::{FnArg, Pat};

use crate::candidate::{Candidate, Splice, line_at, spliced};
use crate::syntax::{self, Bytes, Function, bytes};

const HARNESS: &str = include_str!("harness.rs.in");

/// A function that can hand its call on to a copy.
struct Original {
    /// From `fn` to the last brace.
    whole: Bytes,
    name: Bytes,
    body_start: usize,
    path: &'static str,
    arguments: String,
}

pub struct Originals<'a> {
    sources: &'a Sources,
    functions: BTreeMap<&'a str, Vec<Original>>,
}

pub struct Variants {
    pub sources: Sources,
    /// Each copy's file, lines and candidate.
    pub copies: Vec<(String, RangeInclusive<usize>, usize)>,
}

impl<'a> Originals<'a> {
    pub fn of(sources: &'a Sources) -> Originals<'a> {
        let read = |text| {
            syntax::with_tree(text, |tree| {
                syntax::functions(&tree.items).iter().flat_map(original).collect()
            })
        };
        let functions =
            sources.iter().map(|(file, text)| (&**file, read(text).unwrap_or_default()));
        Originals { sources, functions: functions.collect() }
    }

    /// How many bytes of copies the candidate needs. None, if it edits something else too.
    pub fn cost(&self, candidate: &Candidate) -> Option<usize> {
        let around = |(bytes, _): &Splice| {
            self.functions[&*candidate.file].iter().find(|it| it.holds(bytes))
        };
        let mut touched: Vec<&Bytes> = candidate
            .splices
            .iter()
            .map(|splice| Some(&around(splice)?.whole))
            .collect::<Option<_>>()?;
        touched.dedup();
        Some(touched.into_iter().map(Bytes::len).sum())
    }

    /// Variant 0 is the code as it is.
    pub fn with(&self, candidates: &[(usize, &Candidate)]) -> Variants {
        let mut variants = Variants { sources: Sources::new(), copies: Vec::new() };
        for (file, text) in self.sources {
            let (mut result, mut copied, mut line) = (String::new(), 0, 1);
            let mut add = |part: &str| {
                result += part;
                let first = line;
                line += line_at(part, part.len()) - 1;
                first..=line
            };
            for original in &self.functions[&**file] {
                let own = candidates.iter().filter(|(_, it)| {
                    it.file == *file && it.splices.iter().any(|(bytes, _)| original.holds(bytes))
                });
                let name = |id: usize| format!("{}_queens_{id}", &text[original.name.clone()]);
                let arms: String = own
                    .clone()
                    .map(|(id, _)| format!("{id} => {}{}, ", original.path, name(*id)))
                    .collect();
                add(&text[copied..=original.body_start]);
                add(&format!(
                    "(match crate::queens_variant() {{ {arms}_ => {}{} }})({}) }}\n",
                    original.path,
                    name(0),
                    original.arguments
                ));
                for (id, splices) in
                    own.map(|(id, it)| (*id, &it.splices[..])).chain([(0, &[][..])])
                {
                    let splices = splices
                        .iter()
                        .filter(|(bytes, _)| original.holds(bytes))
                        .cloned()
                        .chain([(original.name.clone(), name(id))]);
                    let start = original.whole.start;
                    let shifted =
                        splices.map(|(bytes, new)| (bytes.start - start..bytes.end - start, new));
                    variants.copies.push((
                        file.clone(),
                        add(&spliced(&text[original.whole.clone()], shifted)),
                        id,
                    ));
                    add("\n");
                }
                copied = original.whole.end;
            }
            add(&text[copied..]);
            let harness = if file == "lib.rs" { HARNESS } else { "" };
            variants.sources.insert(file.clone(), with_ticks(&result) + harness);
        }
        variants
    }
}

impl Original {
    fn holds(&self, bytes: &Bytes) -> bool {
        self.body_start < bytes.start && bytes.end < self.whole.end
    }
}

fn original(function: &Function) -> Option<Original> {
    let signature = function.signature;
    let argument = |input: &FnArg| match input {
        FnArg::Receiver(_) => Some("self".into()),
        FnArg::Typed(typed) if let Pat::Ident(name) = &*typed.pat => Some(name.ident.to_string()),
        FnArg::Typed(_) => None,
    };
    let path = match function.owner {
        _ if signature.constness.is_some() => return None,
        Some((_, true)) => return None,
        Some(_) => "Self::",
        None => "",
    };
    Some(Original {
        whole: bytes(signature).start..function.whole.end,
        name: bytes(&signature.ident),
        body_start: bytes(function.body).start,
        path,
        arguments: signature
            .inputs
            .iter()
            .map(argument)
            .collect::<Option<Vec<String>>>()?
            .join(", "),
    })
}

/// The text with a call of the harness at the top of each function and each loop, on the same lines.
fn with_ticks(text: &str) -> String {
    let found = syntax::on_own_thread(|| {
        let (mut ticks, mut unread) = (Vec::new(), vec![text.parse::<TokenStream>().ok()?]);
        while let Some(stream) = unread.pop() {
            let (mut is_due, mut is_constant) = (false, false);
            for token in stream {
                match token {
                    TokenTree::Ident(word) => {
                        is_due |= ["fn", "loop", "while", "in"].iter().any(|it| word == it);
                        is_constant |= word == "const" || word == "static";
                    }
                    TokenTree::Punct(sign) if sign.as_char() == ';' => {
                        (is_due, is_constant) = (false, false)
                    }
                    TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                        let inside = group.span().byte_range().start + 1;
                        if !std::mem::take(&mut is_constant) {
                            ticks.extend(
                                is_due.then(|| (inside..inside, "crate::queens_tick();".into())),
                            );
                            unread.push(group.stream());
                        }
                        is_due = false;
                    }
                    TokenTree::Group(group) => unread.push(group.stream()),
                    _ => {}
                }
            }
        }
        Some(ticks)
    });
    spliced(text, found.unwrap_or_default())
}
