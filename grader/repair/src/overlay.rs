//! A stand-in that keeps what a student added to a step: their helpers, around the reference.

use std::io;

use queens_checks::build::{Build, reference_crate};
use queens_checks::step::{Purpose, Sources, Step};
use syn::Item;

use crate::candidate::{Splice, spliced};
use crate::syntax::{self, Bytes, bytes};

/// A helper that goes may take others with it.
const MOST_TRIES: usize = 4;

/// The student's sources, with the reference's version of all that the stub declared. A helper that
/// cannot compile on that is left out. Nothing, if the rest cannot either.
pub fn of(build: &Build, step: &'static Step, stand_ins: &[u8]) -> io::Result<Option<Sources>> {
    let mut sources = build.work.own[&step.number].clone();
    let Some(main) = sources.get("lib.rs").and_then(|text| around_the_reference(step, text)) else {
        return Ok(None);
    };
    sources.insert("lib.rs".into(), main);
    for _ in 0..MOST_TRIES {
        let errors = build.overlay_errors(step, stand_ins, &sources)?;
        if errors.is_empty() {
            return Ok(Some(sources));
        }
        for (file, text) in &mut sources {
            let path = format!("{}/{file}", step.source_folder());
            let here = errors
                .iter()
                .filter(|error| error.location.as_ref().is_some_and(|at| at.file == path));
            let faults: Vec<usize> = here.map(|error| error.bytes.start).collect();
            let is_faulty = |whole: &Bytes| faults.iter().any(|byte| whole.contains(byte));
            let all = syntax::with_tree(text, |tree| {
                Vec::from_iter(syntax::functions(&tree.items).into_iter().map(|it| it.whole))
            });
            *text = spliced(
                text,
                all.into_iter().flatten().filter(is_faulty).map(|whole| (whole, String::new())),
            );
        }
    }
    Ok(None)
}

fn around_the_reference(step: &Step, text: &str) -> Option<String> {
    let declared = |text: &str| {
        syntax::with_tree(text, |tree| {
            let functions = syntax::functions(&tree.items)
                .into_iter()
                .filter(|it| !matches!(it.owner, Some((_, true))));
            let named = functions
                .map(|it| ((it.signature.ident.to_string(), it.owner.is_some()), it.whole));
            let is_ours = |item: &&Item| match item {
                Item::Struct(it) => it.ident == "Board",
                Item::Impl(it) => {
                    it.trait_.as_ref().is_some_and(|(name, ..)| {
                        name.segments
                            .last()
                            .is_some_and(|last| DERIVED.iter().any(|it| last.ident == it))
                    }) && &text[bytes(&it.self_ty)] == "Board"
                }
                _ => false,
            };
            let types = tree
                .items
                .iter()
                .filter(is_ours)
                .map(|item| (("Board".into(), false), bytes(item)));
            Vec::from_iter(named.chain(types))
        })
    };
    let given = declared(step.text.stub)?;
    let replaced = declared(text)?
        .into_iter()
        .filter(|(name, _)| given.iter().any(|(other, _)| other == name));
    let kept = spliced(text, replaced.map(|(_, whole)| -> Splice { (whole, String::new()) }));
    let reference = reference_crate(step);
    Some(match step.purpose {
        // Only a type of this crate can have the student's methods.
        Purpose::Board => {
            kept + &include_str!("board_overlay.rs.in").replace("REFERENCE", &reference)
        }
        _ => format!("{kept}\npub use {reference}::*;\n"),
    })
}

const DERIVED: [&str; 4] = ["Clone", "Debug", "PartialEq", "Eq"];
