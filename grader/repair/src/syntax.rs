//! Reading a student's source as a tree.

use std::ops::Range;
use std::thread;

use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Attribute, Block, Expr, File, ImplItem, Item, Signature};

/// Several times a long answer. They bound the work of proposing edits, and the depth of the tree.
const MOST_BYTES: usize = 32 << 10;
const MOST_TOKENS: usize = 4_000;
const STACK_BYTES: usize = 256 << 20;

pub type Bytes = Range<usize>;

/// Does `work` on the parsed text. Nothing, if the text is too long or is not Rust.
pub fn with_tree<T: Send>(text: &str, work: impl FnOnce(&File) -> T + Send) -> Option<T> {
    on_own_thread(|| {
        let tokens: TokenStream = (text.len() <= MOST_BYTES).then_some(text)?.parse().ok()?;
        let (mut count, mut unread) = (0, vec![tokens.clone()]);
        while let Some(stream) = unread.pop() {
            for token in stream {
                count += 1;
                unread.extend(if let TokenTree::Group(group) = token {
                    Some(group.stream())
                } else {
                    None
                });
            }
        }
        (count <= MOST_TOKENS).then(|| syn::parse2(tokens).ok()).flatten().as_ref().map(work)
    })
}

/// The lexer keeps every text that it has read until its thread ends.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> Option<T> + Send) -> Option<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        worker
            .expect("a thread can be started")
            .join()
            .unwrap_or_else(|bug| std::panic::resume_unwind(bug))
    })
}

pub fn bytes(node: &impl Spanned) -> Bytes {
    node.span().byte_range()
}

/// A function at the top of a file, or a method.
pub struct Function<'a> {
    pub whole: Bytes,
    pub is_public: bool,
    pub signature: &'a Signature,
    pub body: &'a Block,
    /// The type and the trait, if any, of the `impl` that holds it.
    pub owner: Option<(Bytes, bool)>,
}

/// Those outside tests, in order.
pub fn functions(items: &[Item]) -> Vec<Function<'_>> {
    let mut found = Vec::new();
    let is_public = |visibility: &syn::Visibility| matches!(visibility, syn::Visibility::Public(_));
    for item in items {
        match item {
            Item::Fn(it) if !is_conditional(&it.attrs) => found.push(Function {
                whole: bytes(it),
                is_public: is_public(&it.vis),
                signature: &it.sig,
                body: &it.block,
                owner: None,
            }),
            Item::Impl(block) if !is_conditional(&block.attrs) => {
                for member in &block.items {
                    let ImplItem::Fn(it) = member else { continue };
                    let owner = Some((bytes(&block.self_ty), block.trait_.is_some()));
                    let (signature, body) = (&it.sig, &it.block);
                    found.push(Function {
                        whole: bytes(it),
                        is_public: is_public(&it.vis),
                        signature,
                        body,
                        owner,
                    });
                }
            }
            Item::Mod(module) if !is_conditional(&module.attrs) => {
                found.extend(module.content.iter().flat_map(|(_, items)| functions(items)));
            }
            _ => {}
        }
    }
    found
}

/// Each constant at the top of a file: its name, its value, and the whole item from `const` on.
pub fn constants(items: &[Item]) -> Vec<(String, &Expr, Bytes)> {
    let constants = items.iter().filter_map(|item| match item {
        Item::Const(it) => {
            Some((it.ident.to_string(), &*it.expr, bytes(&it.const_token).start..bytes(it).end))
        }
        Item::Static(it) => {
            Some((it.ident.to_string(), &*it.expr, bytes(&it.static_token).start..bytes(it).end))
        }
        _ => None,
    });
    constants.collect()
}

fn is_conditional(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.path().is_ident("cfg") || it.path().is_ident("test"))
}
