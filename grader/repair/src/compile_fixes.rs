//! Edits for code that does not compile: the compiler's own, and a few that it never offers.

use queens_checks::step::{Sources, Step};
use queens_runner::Diagnostic;

use crate::candidate::{Candidate, Splice};
use crate::syntax::{self, bytes};

/// Each mends the first error, and the others of its kind in the same way.
pub fn propose(step: &Step, sources: &Sources, errors: &[Diagnostic]) -> Vec<Candidate> {
    let folder = step.source_folder() + "/";
    let Some(location) = errors.first().and_then(|first| first.location.as_ref()) else {
        return Vec::new();
    };
    let Some((file, text)) =
        location.file.strip_prefix(&folder).and_then(|it| sources.get_key_value(it))
    else {
        return signatures(step, sources).into_iter().collect();
    };
    let is_alike = |error: &&Diagnostic| {
        error.code == errors[0].code
            && error.location.as_ref().is_some_and(|it| it.file == location.file)
    };
    let each: Vec<_> =
        errors.iter().filter(is_alike).map(|error| fixes(step, error, text)).collect();
    let mut candidates = Vec::new();
    for (way, own) in &each[0] {
        let mut all: Vec<Splice> = each
            .iter()
            .flat_map(|fixes| fixes.iter().find(|it| it.0 == *way))
            .flat_map(|it| it.1.clone())
            .collect();
        all.sort_by_key(|(bytes, _)| bytes.start);
        all.dedup();
        let candidate = Candidate {
            file: file.clone(),
            at: if errors[0].message.contains("cannot find") {
                errors[0].bytes.start
            } else {
                own[0].0.start
            },
            splices: all,
            rank: 0,
        };
        candidates.extend((!candidates.contains(&candidate)).then_some(candidate));
    }
    candidates.extend(signatures(step, sources));
    candidates
}

/// Each with a number that is the same for the same way of mending another error.
fn fixes(step: &Step, error: &Diagnostic, text: &str) -> Vec<(usize, Vec<Splice>)> {
    // A suggestion may leave a gap for the reader to fill.
    let is_whole = |splices: &&Vec<Splice>| {
        splices.iter().all(|(_, new)| !new.contains("/*") && !new.contains("todo!"))
    };
    // A list of alternatives comes as several replacements of the same bytes.
    let is_added = |(bytes, new): Splice| match new
        .strip_prefix(text.get(bytes.clone()).unwrap_or_default())
    {
        Some(added) if !bytes.is_empty() => (bytes.end..bytes.end, added.into()),
        _ => (bytes, new),
    };
    let alternatives = |splices: &Vec<Splice>| match splices.iter().all(|it| it.0 == splices[0].0) {
        true => splices.iter().map(|splice| vec![splice.clone()]).collect(),
        false => vec![splices.clone()],
    };
    let offered = error
        .suggestions
        .iter()
        .filter(is_whole)
        .flat_map(alternatives)
        .map(|it| it.into_iter().map(is_added).collect());
    let (at, old) = (error.bytes.clone(), text.get(error.bytes.clone()).unwrap_or_default());
    let says = |words: &str| error.rendered.contains(words);
    let operand =
        if old.contains(' ') && !old.ends_with(')') { format!("({old})") } else { old.into() };
    let line_start =
        text.get(..at.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let indent: String = text[line_start..].chars().take_while(|c| *c == ' ').collect();
    let replacing = |new: String| vec![(at.clone(), new)];
    let own = [
        (says("`usize`") && says("i32") || says("isize"), replacing(format!("{operand} as usize"))),
        (says("expected `i32`"), replacing(format!("{operand} as i32"))),
        (says("Board`"), replacing(format!("{}.clone()", old.trim_start_matches('*')))),
        (
            says("Board`") || says("mutable"),
            replacing(old.trim_start_matches("&mut ").trim_start_matches('&').into()),
        ),
        (says("Board`"), replacing(format!("&mut {}", old.trim_start_matches('&')))),
        (says("Board`"), replacing(format!("&mut {}.clone()", old.trim_start_matches("&mut ")))),
        (says("`String`"), replacing(format!("{operand}.to_string()"))),
        (says("`&str`"), replacing(format!("&{operand}"))),
        (
            says("`char`") || says("character literal"),
            replacing(if old.contains('"') {
                old.replace('"', "'")
            } else {
                old.replace('\'', "\"")
            }),
        ),
        (says("`bool`") && says("`()`"), vec![(at.end..at.end, format!("\n{indent}false"))]),
        (says("`bool`") && says("`()`"), vec![(at.end..at.end, format!("\n{indent}true"))]),
        (says("expected `()`"), replacing(format!("return {old};"))),
        (says("`bool`") && old.contains(" = "), replacing(old.replacen(" = ", " == ", 1))),
        (says("cannot find value"), replacing(format!("self.{old}"))),
    ];
    let own = own
        .into_iter()
        .enumerate()
        .filter(|(_, (fits, _))| *fits)
        .map(|(way, (_, splices))| (100 + way, splices));
    let is_declared = |earlier: &&Step| {
        ["fn", "struct"].iter().any(|kind| {
            [' ', '(']
                .iter()
                .any(|end| earlier.text.stub.contains(&format!("pub {kind} {old}{end}")))
        })
    };
    let top = text.find("\nuse ").or(text.find("\n\n")).map_or(0, |end| end + 1);
    let import = step.earlier().find(is_declared).filter(|_| says("cannot find"));
    let import = import
        .map(|earlier| (96, vec![(top..top, format!("use {}::{old};\n", earlier.crate_name()))]));
    let line_end = text[line_start..].find('\n').map_or(text.len(), |end| line_start + end);
    let copies = text[line_start..line_end]
        .find(".iter()")
        .map(|found| line_start + found + ".iter()".len());
    let copies = copies.map(|end| (97, vec![(end..end, ".cloned()".into())]));
    // A loop that changes what it reads can read it all first.
    let head = text[..line_start].rfind("for ").filter(|_| says("borrowed as immutable"));
    let head = head.and_then(|start| {
        Some(start + text[start..].find(" in ")? + 4..start + text[start..].find(" {")?)
    });
    let collects = head.and_then(|list| {
        Some((
            98,
            vec![(list.clone(), format!("({}).into_iter().collect::<Vec<_>>()", text.get(list)?))],
        ))
    });
    let method = as_method(text, at.start)
        .filter(|_| says("cannot find") || says("undeclared") || says("unresolved"));
    let distance =
        (old == "abs").then(|| abs_diff(text, at.start)).flatten().map(|splice| (99, vec![splice]));
    distance
        .into_iter()
        .chain(import)
        .chain(method.map(|splice| (95, vec![splice])))
        .chain(offered.enumerate())
        .chain(own)
        .chain(copies)
        .chain(collects)
        .collect()
}

/// `abs(x)` or `Math::abs(x)` as `x.abs()`, given where the name begins.
fn as_method(text: &str, at: usize) -> Option<Splice> {
    let (path, rest) = text.get(at..)?.split_once('(')?;
    let name = path.rsplit([':', '.']).next().filter(|name| ["abs", "len"].contains(name))?;
    let mut depth = 1;
    let argument = &rest[..rest.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?];
    let receiver = if argument.contains(' ') { format!("({argument})") } else { argument.into() };
    Some((at..at + path.len() + argument.len() + 2, format!("{receiver}.{name}()")))
}

/// `(a - b).abs()` as `a.abs_diff(b)`, given where `abs` stands.
fn abs_diff(text: &str, at: usize) -> Option<Splice> {
    let inside = text[..at].strip_suffix(").")?;
    let mut depth = 1;
    let open = inside.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth == 0
    })?;
    let (left, right) = inside[open + 1..].split_once('-')?;
    let end = at + text[at..].find(')')? + 1;
    Some((open..end, format!("{}.abs_diff({})", left.trim(), right.trim())))
}

/// The first `pub fn` line that is not of the stub's types, put back with the student's own names.
fn signatures(step: &Step, sources: &Sources) -> Option<Candidate> {
    let read = |text: &str| {
        syntax::with_tree(text, |tree| {
            let heads = syntax::functions(&tree.items).into_iter().map(|function| {
                let signature = function.signature;
                let kind = |input: &syn::FnArg| match input {
                    syn::FnArg::Typed(typed) => bytes(&typed.ty),
                    receiver => bytes(receiver),
                };
                let kinds: Vec<_> = signature.inputs.iter().map(kind).collect();
                (signature.ident.to_string(), function.is_public, bytes(signature), kinds)
            });
            Vec::from_iter(heads)
        })
    };
    let (text, stub) = (sources.get("lib.rs")?, step.text.stub);
    let given = read(stub)?;
    read(text)?.into_iter().find_map(|(name, is_public, whole, kinds)| {
        let (.., right_kinds) =
            given.iter().find(|it| it.0 == name && it.3.len() == kinds.len())?;
        let changed = kinds
            .into_iter()
            .zip(right_kinds)
            .filter(|(own, right)| text[own.clone()] != stub[(*right).clone()]);
        let mut splices: Vec<Splice> =
            changed.map(|(own, right)| (own, stub[right.clone()].into())).collect();
        splices.extend((!is_public).then(|| (whole.start..whole.start, "pub ".into())));
        (!splices.is_empty()).then(|| Candidate {
            file: "lib.rs".into(),
            splices,
            at: whole.start,
            rank: 0,
        })
    })
}
