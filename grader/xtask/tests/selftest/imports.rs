//! No module of the tools imports in a circle, at any depth. A parent and its child count as two.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use queens_xtask::workspace::{files_under, read, root};

/// A module's path from its crate's root.
type Module = Vec<String>;

/// Each path in the tokens that has a `::`, with a `use`'s braces multiplied out.
fn paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Vec<String>>) {
    let (mut path, mut is_open) = (prefix.to_vec(), true);
    for token in tokens {
        match token {
            TokenTree::Punct(sign) if sign.as_char() == ':' => {
                is_open |= sign.spacing() == proc_macro2::Spacing::Joint;
                continue;
            }
            TokenTree::Ident(word) => {
                path = if is_open { path } else { prefix.to_vec() };
                path.push(word.to_string());
                found.extend((path.len() > 1).then(|| path.clone()));
                is_open = false;
                continue;
            }
            TokenTree::Group(group) if is_open && group.delimiter() == Delimiter::Brace => {
                paths(group.stream(), &path, found);
            }
            TokenTree::Group(_) if path == ["pub"] => {}
            TokenTree::Group(group) => paths(group.stream(), &[], found),
            _ => {}
        }
        (path, is_open) = (prefix.to_vec(), false);
    }
}

/// The module that holds what `path` names, if the path stays in the crate.
fn resolve(from: &Module, path: &[String], all: &BTreeMap<Module, String>) -> Option<Module> {
    let mut module = from.clone();
    for (index, word) in path.iter().enumerate() {
        match word.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if all.contains_key(&[&module[..], &path[index..=index]].concat()) => {
                module.push(word.clone());
            }
            _ => return (index > 0).then_some(module),
        }
    }
    None
}

/// Each import that lies on a circle, between the two modules where their paths part.
fn circles(all: &BTreeMap<Module, String>) -> Vec<String> {
    let mut imports = BTreeSet::new();
    for (from, text) in all {
        let mut found = Vec::new();
        paths(text.parse().unwrap(), &[], &mut found);
        let whole_modules = found.iter().map(|path| [&path[..], &["_".into()]].concat());
        let is_longest = |path: &Vec<String>| {
            let own = &path[..path.len() - 1];
            !found.iter().any(|other| other.len() > own.len() && other.starts_with(own))
        };
        for to in whole_modules.filter(is_longest).filter_map(|path| resolve(from, &path, all)) {
            let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
            let name = |module: &Module| module[..module.len().min(shared + 1)].join("::");
            imports.extend((*from != to).then(|| (shared, name(from), name(&to))));
        }
    }
    // What imports nothing, or is imported by nothing, is on no circle.
    loop {
        let before = imports.clone();
        imports.retain(|(depth, from, to)| {
            let beside = || before.iter().filter(|other| other.0 == *depth);
            beside().any(|other| other.1 == *to) && beside().any(|other| other.2 == *from)
        });
        if imports == before {
            return imports.iter().map(|(_, from, to)| format!("{from} -> {to}")).collect();
        }
    }
}

fn modules(src: &Path) -> BTreeMap<Module, String> {
    let module = |file: &Path| {
        let path = file.strip_prefix(src).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_string_lossy().into_owned());
        parts.filter(|part| !["lib", "main", "mod"].contains(&part.as_str())).collect()
    };
    let mut all = BTreeMap::<Module, String>::new();
    for file in files_under(src).iter().filter(|file| file.extension().is_some_and(|it| it == "rs"))
    {
        *all.entry(module(file)).or_default() += &read(file);
    }
    // The probe's protocol is a module of the runner too.
    all.entry(vec!["protocol".into()]).or_default();
    all
}

#[test]
fn no_module_imports_in_a_circle() {
    let crates = std::fs::read_dir(root().join("grader")).unwrap().flatten();
    let sources = crates.map(|entry| entry.path().join("src")).filter(|src| src.is_dir());
    let found: BTreeMap<_, _> = sources.map(|src| (src.clone(), circles(&modules(&src)))).collect();
    assert!(found.len() >= 6 && found.values().all(Vec::is_empty), "{found:#?}");
}

#[test]
fn a_circle_is_seen_however_it_is_written() {
    let count = |texts: [&str; 3]| {
        let names = [&["a"][..], &["a", "inner"], &["b"]];
        let module = |name: &[&str]| name.iter().map(|part| part.to_string()).collect();
        circles(&names.map(module).into_iter().zip(texts.map(String::from)).collect()).len()
    };
    assert_eq!(count(["use self::inner::X;", "pub(super) use crate::b::Y;", "use std::a;"]), 0);
    assert_eq!(count(["", "use crate::{b::{Y}};", "fn f() { m!(super::a::X) }"]), 2);
    assert_eq!(count(["fn f() { inner::g() }", "use super::X;", ""]), 2);
    assert_eq!(count(["use crate::b;", "", "use crate::a::{self, inner};"]), 2);
}
