//! The small edits that beginners' code needs. None supplies more than one statement.

mod editor;
mod expressions;
mod names;
mod statements;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use proc_macro2::TokenTree;
use queens_checks::step::{Purpose, Sources};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Macro, Pat, Token};

use self::editor::Editor;
pub use self::editor::LIKELY;
use crate::candidate::Candidate;
use crate::syntax::{self, bytes};

/// Every candidate, the likeliest first.
pub fn propose(purpose: Purpose, sources: &Sources) -> Vec<Candidate> {
    let mut all = Vec::new();
    for (file, text) in sources {
        let found = syntax::with_tree(text, |tree| {
            let mut editor = Editor::new(purpose, file, text);
            for (_, value, _) in syntax::constants(&tree.items) {
                Walk(&mut editor).visit_expr(value);
            }
            for function in syntax::functions(&tree.items) {
                editor.names = names::of(&function, text);
                statements::function(&mut editor, &function);
                Walk(&mut editor).visit_block(function.body);
            }
            editor.found
        });
        let found = found.unwrap_or_default();
        all.extend(everywhere(&found, text));
        all.extend(found);
    }
    all.sort_by_key(|candidate| candidate.rank);
    let mut seen = HashSet::new();
    all.retain(|it| seen.insert((it.file.clone(), it.splices.clone())));
    all
}

/// A slip that was copied is still one slip: the same edit, made at every place that it fits.
fn everywhere(candidates: &[Candidate], text: &str) -> Vec<Candidate> {
    let mut alike: BTreeMap<_, Vec<&Candidate>> = BTreeMap::new();
    for candidate in candidates.iter().filter(|it| it.rank <= LIKELY) {
        let change =
            candidate.splices.iter().map(|(old, new)| (text[old.clone()].trim(), new.trim()));
        alike.entry(Vec::from_iter(change)).or_default().push(candidate);
    }
    let replaces = |group: &Vec<&Candidate>| {
        group.len() > 1
            && group[0].splices.iter().all(|(old, new)| !old.is_empty() || new.len() == 1)
    };
    let merged = |group: Vec<&Candidate>| Candidate {
        splices: group.iter().flat_map(|it| it.splices.clone()).collect(),
        rank: group[0].rank + 1,
        ..group[0].clone()
    };
    alike.into_values().filter(replaces).map(merged).collect()
}

struct Walk<'e, 'a>(&'e mut Editor<'a>);

impl Visit<'_> for Walk<'_, '_> {
    fn visit_expr(&mut self, expr: &Expr) {
        expressions::expression(self.0, expr);
        let is_loop = matches!(expr, Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_));
        self.0.loops += usize::from(is_loop);
        visit::visit_expr(self, expr);
        self.0.loops -= usize::from(is_loop);
    }

    fn visit_block(&mut self, block: &Block) {
        statements::block(self.0, block);
        visit::visit_block(self, block);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        if let Pat::Tuple(tuple) = pattern {
            self.0.swap_neighbours(tuple.elems.iter().map(bytes));
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_macro(&mut self, call: &Macro) {
        if ["print", "println", "eprintln", "dbg", "todo", "panic"]
            .iter()
            .any(|it| call.path.is_ident(it))
        {
            return;
        }
        let repeats = call
            .tokens
            .clone()
            .into_iter()
            .any(|it| matches!(it, TokenTree::Punct(sign) if sign.as_char() == ';'));
        let arguments = |input: syn::parse::ParseStream| match repeats {
            true => Punctuated::<Expr, Token![;]>::parse_terminated(input).map(Vec::from_iter),
            false => Punctuated::<Expr, Token![,]>::parse_terminated(input).map(Vec::from_iter),
        };
        let arguments = call.parse_body_with(arguments).unwrap_or_default();
        if let ([_, length], true) = (&arguments[..], repeats) {
            expressions::length(self.0, length);
        }
        arguments.iter().for_each(|argument| self.visit_expr(argument));
    }
}
