//! Many candidates in one crate. Each function that they edit gets a copy for each, and calls the
//! one that the question names.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use queens_checks::step::Sources;
use syn::{FnArg, Pat};

use crate::candidate::{Candidate, line_at, spliced};
use crate::syntax::{self, Bytes, Function, bytes};

const TICK: &str = "queens_probe::variant::tick();";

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
    constants: BTreeMap<&'a str, Vec<(String, Bytes)>>,
}

pub struct Variants {
    pub sources: Sources,
    /// Each copy's file, lines and candidate.
    pub copies: Vec<(String, RangeInclusive<usize>, usize)>,
}

impl<'a> Originals<'a> {
    pub fn of(sources: &'a Sources) -> Originals<'a> {
        let mut originals =
            Originals { sources, functions: BTreeMap::new(), constants: BTreeMap::new() };
        for (file, text) in sources {
            let (functions, constants) = syntax::with_tree(text, |tree| {
                let constants = syntax::constants(&tree.items)
                    .into_iter()
                    .map(|(name, _, whole)| (name, whole));
                (
                    syntax::functions(&tree.items).iter().flat_map(original).collect(),
                    constants.collect(),
                )
            })
            .unwrap_or_default();
            originals.functions.insert(file, functions);
            originals.constants.insert(file, constants);
        }
        originals
    }

    /// The same edit made within functions alone, and how many bytes of copies that needs. An edited
    /// constant is declared anew in each function that names it.
    pub fn within_functions(&self, candidate: &Candidate) -> Option<(Candidate, usize)> {
        let (file, mut splices) = (&*candidate.file, candidate.splices.clone());
        let (text, functions) = (&self.sources[file], &self.functions[file]);
        for (name, whole) in &self.constants[file] {
            let own = splices.extract_if(.., |(bytes, _)| whole.contains(&bytes.start));
            let own = Vec::from_iter(
                own.map(|(bytes, new)| (bytes.start - whole.start..bytes.end - whole.start, new)),
            );
            let users = functions
                .iter()
                .filter(|it| !own.is_empty() && text[it.whole.clone()].contains(name));
            let edited = || spliced(&text[whole.clone()], own.clone());
            splices.extend(users.map(|it| (it.body_start + 1..it.body_start + 1, edited())));
        }
        let is_touched = |it: &&Original| splices.iter().any(|(bytes, _)| it.holds(bytes));
        let cost = functions.iter().filter(is_touched).map(|it| it.whole.len()).sum();
        let fits = splices.iter().all(|(bytes, _)| functions.iter().any(|it| it.holds(bytes)));
        fits.then(|| (Candidate { splices, ..candidate.clone() }, cost))
    }

    /// Variant 0 is the code as it is.
    pub fn with(&self, candidates: &[(usize, Candidate)]) -> Variants {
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
                    "(match queens_probe::variant::current() {{ {arms}_ => {}{} }})({}) }}\n",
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
            variants.sources.insert(file.clone(), with_ticks(&result));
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

/// The text with a tick at the top of each function and each loop, on the same lines.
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
                            ticks.extend(is_due.then(|| (inside..inside, TICK.into())));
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
