//! The variables of a function, and a guess at what each holds. A wrong guess costs only a
//! candidate that does not compile, or one that is never tried.

use syn::visit::{self, Visit};
use syn::{Arm, Block, ExprClosure, ExprForLoop, ExprLet, FnArg, Local, Pat, PatIdent, ReturnType};

use crate::syntax::{Bytes, Function, bytes};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Flag,
    Board,
    Text,
    List,
    /// Bound by a pattern, which says nothing of its type. It may be a number or a board.
    Unknown,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    pub is_mutable: bool,
    pub is_parameter: bool,
    scope: Bytes,
}

#[derive(Clone, Default)]
pub struct Names {
    pub function: String,
    /// The text of its return type, which is empty if it has none.
    pub returns: String,
    pub has_self: bool,
    variables: Vec<Variable>,
}

impl Names {
    /// Those in scope at this byte, the outermost first.
    pub fn at(&self, byte: usize, kind: Kind) -> Vec<Variable> {
        let mut found: Vec<Variable> = Vec::new();
        for variable in self.variables.iter().filter(|it| it.scope.contains(&byte)) {
            found.retain(|shadowed| shadowed.name != variable.name);
            found.push(variable.clone());
        }
        let may_be_unknown = matches!(kind, Kind::Number | Kind::Board);
        found.retain(|it| it.kind == kind || it.kind == Kind::Unknown && may_be_unknown);
        found
    }

    pub fn kind_of(&self, name: &str, byte: usize) -> Option<Kind> {
        let found = self.variables.iter().rfind(|it| it.name == name && it.scope.contains(&byte));
        found.map(|it| if it.kind == Kind::Unknown { Kind::Number } else { it.kind })
    }

    /// Whether the code at `from` names a variable that does not exist at `to`.
    pub fn loses_one(&self, code: &str, from: usize, to: usize) -> bool {
        let is_lost =
            |name: &str| self.kind_of(name, from).is_some() && self.kind_of(name, to).is_none();
        // A field or a method may have a variable's name.
        let paths = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        paths.flat_map(|path| path.split("..")).flat_map(|path| path.split('.').next()).any(is_lost)
    }

    /// Code for the board's size at this byte.
    pub fn size(&self, byte: usize) -> Option<String> {
        let named =
            self.at(byte, Kind::Number).into_iter().find(|it| ["size", "n"].contains(&&*it.name));
        let board = self
            .at(byte, Kind::Board)
            .iter()
            .find(|it| it.kind == Kind::Board)
            .map(|board| format!("{}.size()", board.name));
        named.map(|it| it.name).or(board).or(self.has_self.then(|| "self.size()".into()))
    }
}

pub fn of(function: &Function, text: &str) -> Names {
    let mut finder = Finder { text, variables: Vec::new(), block_end: 0 };
    for input in &function.signature.inputs {
        if let FnArg::Typed(typed) = input {
            finder.bind(&typed.pat, guess(&text[bytes(&typed.ty)]), bytes(function.body));
        }
    }
    finder.variables.iter_mut().for_each(|variable| variable.is_parameter = true);
    finder.visit_block(function.body);
    let returns = match &function.signature.output {
        ReturnType::Type(_, kind) => text[bytes(kind)].into(),
        ReturnType::Default => String::new(),
    };
    let has_self = function.signature.receiver().is_some();
    Names {
        function: function.signature.ident.to_string(),
        returns,
        has_self,
        variables: finder.variables,
    }
}

/// From a type, or from the code that makes the value.
fn guess(code: &str) -> Kind {
    let has = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let ends = |words: &[&str]| words.iter().any(|word| code.ends_with(word));
    match () {
        _ if ends(&["len()", "size()", "count()", "size", "32", "64"])
            && !has(&["==", "<", ">"]) =>
        {
            Kind::Number
        }
        _ if has(&["Vec", "vec!", "collect", "queens()", "Set", "solutions(", "&[", "mut ["])
            || code.starts_with('[') =>
        {
            Kind::List
        }
        _ if has(&["String", "str", "format!", "\"", "'", "char"]) => Kind::Text,
        _ if has(&[
            "bool",
            "true",
            "false",
            "==",
            "!=",
            "&&",
            "||",
            "has_queen",
            "is_",
            "solve",
        ]) =>
        {
            Kind::Flag
        }
        _ if has(&["Board", "clone()"]) => Kind::Board,
        _ => Kind::Number,
    }
}

struct Finder<'a> {
    text: &'a str,
    variables: Vec<Variable>,
    block_end: usize,
}

impl Finder<'_> {
    fn bind(&mut self, pattern: &Pat, kind: Kind, scope: Bytes) {
        struct Bindings(Vec<(String, bool)>);
        impl Visit<'_> for Bindings {
            fn visit_pat_ident(&mut self, binding: &PatIdent) {
                self.0.push((binding.ident.to_string(), binding.mutability.is_some()));
            }
        }
        let mut bindings = Bindings(Vec::new());
        bindings.visit_pat(pattern);
        let kind = if bindings.0.len() > 1 && kind != Kind::Unknown { Kind::Number } else { kind };
        for (name, is_mutable) in bindings.0.into_iter().filter(|(name, _)| name != "None") {
            self.variables.push(Variable {
                name,
                kind,
                is_mutable,
                is_parameter: false,
                scope: scope.clone(),
            });
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_block(&mut self, block: &Block) {
        let outer = std::mem::replace(&mut self.block_end, bytes(block).end);
        visit::visit_block(self, block);
        self.block_end = outer;
    }

    fn visit_local(&mut self, local: &Local) {
        let telling = match (&local.pat, &local.init) {
            (Pat::Type(typed), _) => bytes(&typed.ty),
            (_, init) => init.as_ref().map(|init| bytes(&init.expr)).unwrap_or_default(),
        };
        self.bind(&local.pat, guess(&self.text[telling]), bytes(local).end..self.block_end);
        visit::visit_local(self, local);
    }

    fn visit_expr_for_loop(&mut self, node: &ExprForLoop) {
        let counts = self.text[bytes(&node.expr)].contains("..");
        self.bind(&node.pat, if counts { Kind::Number } else { Kind::Unknown }, bytes(&node.body));
        visit::visit_expr_for_loop(self, node);
    }

    fn visit_expr_closure(&mut self, node: &ExprClosure) {
        node.inputs.iter().for_each(|input| self.bind(input, Kind::Number, bytes(&node.body)));
        visit::visit_expr_closure(self, node);
    }

    fn visit_expr_let(&mut self, node: &ExprLet) {
        self.bind(&node.pat, Kind::Unknown, bytes(node).end..self.block_end);
        visit::visit_expr_let(self, node);
    }

    fn visit_arm(&mut self, arm: &Arm) {
        self.bind(&arm.pat, Kind::Unknown, bytes(arm));
        visit::visit_arm(self, arm);
    }
}
