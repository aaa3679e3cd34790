//! Edits within one expression.

use queens_checks::step::Purpose;
use queens_checks::steps::NO_SOLUTION;
use syn::{Expr, ExprBinary, ExprIf, ExprLit, ExprMethodCall, ExprRange, Lit, UnOp};

use super::editor::{Editor, LIKELY, RARE, USUAL};
use super::names::Kind;
use crate::syntax::bytes;

/// An operator or a method, and those that it is mistaken for.
#[rustfmt::skip]
const CONFUSED: &[(&str, &[&str])] = &[
    ("<", &["<=", ">", "!="]), ("<=", &["<", ">="]), (">", &[">=", "<", "!="]), (">=", &[">", "<="]),
    ("==", &["!=", ">=", "<="]), ("!=", &["==", "<"]), ("&&", &["||"]), ("||", &["&&"]),
    ("+", &["-", "*"]), ("-", &["+"]), ("*", &["+"]), ("/", &["%"]), ("%", &["/"]),
    ("+=", &["-=", "="]), ("-=", &["+="]), ("^=", &["|=", "&= !"]), ("|=", &["&= !"]), ("&=", &["|="]),
    ("|", &["&"]), ("&", &["|"]), ("^", &["|", "& !"]), ("<<", &[">>"]), (">>", &["<<"]),
    ("any", &["all"]), ("all", &["any"]), ("min", &["max"]), ("max", &["min"]), ("place", &["remove"]),
    ("remove", &["place"]), ("is_some", &["is_none"]), ("is_none", &["is_some"]), ("first", &["last"]),
    ("last", &["first"]), ("take_while", &["filter"]), ("skip_while", &["filter"]), ("swap_remove", &["remove"]),
    ("saturating_sub", &["abs_diff", "wrapping_sub"]), ("wrapping_sub", &["abs_diff"]), ("is_ok", &["is_err"]),
    ("round", &["floor"]), ("ceil", &["floor"]), ("div_ceil", &["div_euclid"]),
];
/// Methods whose result can be used in place of their receiver.
const OPTIONAL: [&str; 10] =
    ["rev", "skip", "take", "step_by", "trim", "trim_end", "filter", "take_while", "abs", "clone"];
/// The pieces of the printer's format.
const PIECES: [&str; 7] = ["", " ", "\\n", "1", "0", "Q", "."];

pub fn expression(editor: &mut Editor, expr: &Expr) {
    let (text, start) = (editor.of(expr), bytes(expr).start);
    match expr {
        Expr::Binary(node) => binary(editor, node),
        Expr::Lit(node) => literal(editor, node),
        Expr::Range(node) => range(editor, node),
        Expr::MethodCall(node) => method(editor, node),
        Expr::If(node) => branch(editor, node),
        Expr::While(node) => condition(editor, &node.cond),
        Expr::Closure(node) if is_test(&node.body) => condition(editor, &node.body),
        Expr::Call(node) => {
            arguments(editor, &Vec::from_iter(&node.args));
            let function = editor.of(&node.func);
            if function.ends_with("Board::new") {
                for board in editor.names.at(start, Kind::Board) {
                    editor.replace(USUAL, expr, format!("{}.clone()", board.name));
                }
            } else if let (true, Some(length)) =
                (function == "Vec::with_capacity", node.args.first())
            {
                for value in ["false", "0"] {
                    editor.replace(USUAL, expr, format!("vec![{value}; {}]", editor.of(length)));
                }
            }
        }
        Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. }) => {
            if elems.len() == 2 {
                editor.swap_neighbours(elems.iter().map(bytes));
            }
            // A table of directions.
            for step in elems
                .iter()
                .filter(|it| editor.text.contains("-1") && editor.of(it) == "1")
                .collect::<Vec<_>>()
            {
                editor.replace(LIKELY, step, "-1");
            }
        }
        Expr::Repeat(node) => length(editor, &node.len),
        Expr::Index(node) => {
            off_by_one(editor, RARE, &node.index);
            if let Expr::Index(outer) = &*node.expr {
                editor.swap(USUAL, bytes(&outer.index), bytes(&node.index));
            }
        }
        Expr::Field(node) if ["0", "1"].contains(&editor.of(&node.member)) => {
            editor.replace(
                LIKELY,
                &node.member,
                if editor.of(&node.member) == "0" { "1" } else { "0" },
            );
        }
        Expr::Unary(node) if !matches!(node.op, UnOp::Deref(_)) => {
            editor.replace(USUAL, &node.op, "")
        }
        Expr::Reference(node) => {
            if let Some(owner) = editor.of(&node.expr).strip_suffix(".clone()") {
                editor.replace(USUAL, expr, owner);
            }
        }
        Expr::Assign(node) => {
            off_by_one(editor, LIKELY, &node.right);
            for operator in ["+=", "|=", "&="] {
                editor.replace(RARE, &node.eq_token, operator);
            }
            if editor.names.kind_of(editor.of(&node.left), start) == Some(Kind::Text) {
                editor.replace(USUAL, &node.eq_token, "+= &");
            }
        }
        Expr::Break(_) => editor.replace(USUAL, expr, "continue"),
        Expr::Continue(_) => editor.replace(USUAL, expr, "break"),
        Expr::Macro(node) if node.mac.path.is_ident("todo") && editor.names.returns == "bool" => {
            ["false", "true"].into_iter().for_each(|value| editor.replace(USUAL, expr, value));
        }
        _ if ["vec![]", "Vec::new()"].contains(&text)
            && editor.purpose == Purpose::AllSolutions =>
        {
            for board in editor.names.at(start, Kind::Board) {
                editor.replace(LIKELY, expr, format!("vec![{}.clone()]", board.name));
            }
        }
        Expr::Path(_) => variable(editor, expr, text),
        _ => {}
    }
    if let Expr::Break(_) | Expr::Continue(_) = expr {
        for exit in exits(editor) {
            editor.replace(LIKELY, expr, *exit);
        }
    }
}

/// The ways to leave the function that need no value of the student's.
pub fn exits(editor: &Editor) -> &'static [&'static str] {
    match &*editor.names.returns {
        "" => &["return"],
        "bool" => &["return true", "return false"],
        _ => &[],
    }
}

fn variable(editor: &mut Editor, expr: &Expr, name: &str) {
    let start = bytes(expr).start;
    let Some(kind) = editor.names.kind_of(name, start) else { return };
    let rank = if kind == Kind::Number { RARE } else { LIKELY };
    for other in editor.names.at(start, kind).into_iter().rev().take(6) {
        editor.replace(rank, expr, &other.name);
        if kind == Kind::Board && other.name != name {
            editor.replace(RARE, expr, format!("&{}", other.name));
        }
    }
    if let (Kind::Number, Purpose::Board, Some(size)) =
        (kind, editor.purpose, editor.names.size(start))
    {
        editor.replace(RARE, expr, format!("{name} * {size}"));
    }
    if kind == Kind::Flag {
        editor.replace(LIKELY, expr, format!("!{name}"));
    }
}

fn confused(editor: &mut Editor, word: &impl syn::spanned::Spanned) {
    let others = CONFUSED
        .iter()
        .filter(|(known, _)| *known == editor.of(word))
        .flat_map(|(_, others)| *others);
    for (index, other) in Vec::from_iter(others).into_iter().enumerate() {
        editor.replace(if index == 0 { USUAL } else { RARE }, word, *other);
    }
}

fn binary(editor: &mut Editor, node: &ExprBinary) {
    let (left, operator, right) =
        (editor.of(&node.left), editor.of(&node.op), editor.of(&node.right));
    confused(editor, &node.op);
    if ["+", "-", "&&", "||", "*"].contains(&operator) {
        editor.add(USUAL, bytes(&node.right).start, vec![(bytes(node), left.into())]);
        editor.replace(if operator.len() == 2 { USUAL } else { RARE }, node, right);
    }
    if ["-", "/", "%", "<<", ">>"].contains(&operator) {
        editor.swap(LIKELY, bytes(&node.left), bytes(&node.right));
    }
    if (operator, right) == ("^", "2") {
        editor.replace(USUAL, node, format!("{0} * {0}", editor.operand(&node.left)));
    }
    if operator == "/" && editor.purpose == Purpose::IsSafe {
        editor.replace(
            LIKELY,
            node,
            format!("if {left} % {right} == 0 {{ {left} / {right} }} else {{ 99 }}"),
        );
    }
    if operator == "-" && !matches!(*node.right, Expr::Lit(_)) {
        editor.replace(LIKELY, node, format!("{}.abs_diff({right})", editor.operand(&node.left)));
        editor.replace(RARE, node, format!("{}.wrapping_sub({right})", editor.operand(&node.left)));
    }
    if !is_comparison(operator) {
        // An operator that binds more tightly than was thought.
        let mut brackets = |inner: &ExprBinary, from: usize, to: usize| {
            let rank = if ["<<", ">>"].contains(&editor.of(&inner.op)) { LIKELY } else { RARE };
            editor.add(rank, from, vec![(from..from, "(".into()), (to..to, ")".into())]);
        };
        if let (Expr::Binary(inner), false) = (&*node.right, operator.ends_with('=')) {
            brackets(inner, bytes(node).start, bytes(&inner.left).end);
        }
        if let Expr::Binary(inner) = &*node.left {
            brackets(inner, bytes(&inner.right).start, bytes(node).end);
            editor.swap(RARE, bytes(&inner.left), bytes(&node.right));
        }
        return;
    }
    off_by_one(editor, LIKELY, &node.right);
    // Whole numbers divide with a remainder, so a slope of 1 is no test of a diagonal.
    if let Some([rise, run]) = sides(editor, &node.left, "/") {
        editor.replace(USUAL, node, format!("{rise}.abs() {operator} {run}.abs()"));
        editor.replace(USUAL, node, format!("{rise} {operator} {run}"));
        editor.replace(LIKELY, node, format!("{rise} {operator} {right} * {run}"));
    }
    // Two differences that are compared: the usual way to test a diagonal, and to get it wrong.
    if let (Some([a, b]), Some([c, d])) =
        (sides(editor, &node.left, "-"), sides(editor, &node.right, "-"))
    {
        editor.replace(USUAL, node, format!("{a}.abs_diff({b}) {operator} {c}.abs_diff({d})"));
        editor.replace(LIKELY, node, format!("{a} + {d} {operator} {c} + {b}"));
        editor.replace(LIKELY, node, format!("{a}.abs_diff({c}) {operator} {b}.abs_diff({d})"));
    } else if editor.purpose != Purpose::Board
        && editor.purpose != Purpose::Printer
        && operator.ends_with('=')
    {
        let [left, right] = [&node.left, &node.right].map(|side| editor.operand(side));
        editor.replace(RARE, node, format!("{left}.abs() {operator} {right}.abs()"));
    }
}

/// The two sides of `a - b`, `(a - b).abs()` or `a.abs_diff(b)`, and likewise for another operator.
fn sides(editor: &Editor, expr: &Expr, operator: &str) -> Option<[String; 2]> {
    match expr {
        Expr::Paren(inner) => sides(editor, &inner.expr, operator),
        Expr::Binary(node) if editor.of(&node.op) == operator => {
            Some([&node.left, &node.right].map(|it| editor.operand(it)))
        }
        Expr::MethodCall(call) if call.method == "abs" => sides(editor, &call.receiver, operator),
        Expr::MethodCall(call)
            if operator == "-"
                && (call.method == "abs_diff" || call.method.to_string().ends_with("_sub")) =>
        {
            Some([editor.operand(&call.receiver), editor.operand(call.args.first()?)])
        }
        _ => None,
    }
}

fn is_comparison(operator: &str) -> bool {
    ["==", "!=", "<", "<=", ">", ">="].contains(&operator)
}

pub fn is_test(expr: &Expr) -> bool {
    use syn::BinOp::{And, Eq, Ne, Or};
    matches!(expr, Expr::Binary(ExprBinary { op: And(_) | Or(_) | Eq(_) | Ne(_), .. }))
}

pub fn off_by_one(editor: &mut Editor, rank: u8, expr: &Expr) {
    let (text, start) = (editor.of(expr), bytes(expr).start);
    let is_number = match expr {
        Expr::Path(_) => editor.names.kind_of(text, start) == Some(Kind::Number),
        Expr::MethodCall(call) => ["size", "len", "count"].iter().any(|name| call.method == name),
        _ => matches!(expr, Expr::Field(_)),
    };
    if is_number {
        editor.replace(rank, expr, format!("{text} + 1"));
        editor.replace(rank.max(LIKELY), expr, format!("{text} - 1"));
    }
}

/// Of a list that is too short.
pub fn length(editor: &mut Editor, length: &Expr) {
    let operand = editor.operand(length);
    editor.replace(LIKELY, length, format!("2 * {operand}"));
    editor.replace(RARE, length, format!("{operand} * {operand}"));
    off_by_one(editor, RARE, length);
}

fn arguments(editor: &mut Editor, arguments: &[&Expr]) {
    let is_number = |it: &&&Expr| {
        let kind = editor.names.kind_of(editor.of(it), bytes(it).start);
        !matches!(it, Expr::Reference(_) | Expr::Closure(_))
            && kind.is_none_or(|kind| kind == Kind::Number)
    };
    editor
        .swap_neighbours(Vec::from_iter(arguments.iter().filter(is_number).map(bytes)).into_iter());
    arguments.iter().for_each(|argument| off_by_one(editor, RARE, argument));
}

fn range(editor: &mut Editor, node: &ExprRange) {
    let is_open = editor.of(&node.limits) == "..";
    editor.replace(USUAL, &node.limits, if is_open { "..=" } else { ".." });
    let (Some(from), Some(to)) = (&node.start, &node.end) else { return };
    editor.replace(LIKELY, from, "0");
    if let Some(size) = editor.names.size(bytes(node).start).filter(|_| is_open) {
        editor.replace(LIKELY, to, size);
    }
    off_by_one(editor, RARE, from);
    off_by_one(editor, RARE, to);
    if let Expr::Lit(_) = **to {
        editor.replace(USUAL, node, format!("({}..{}).rev()", editor.of(to), editor.of(from)));
    }
    editor.replace(RARE, node, format!("({}).rev()", editor.of(node)));
}

fn method(editor: &mut Editor, call: &ExprMethodCall) {
    confused(editor, &call.method);
    arguments(editor, &Vec::from_iter(&call.args));
    let (receiver, name) = (editor.of(&call.receiver), call.method.to_string());
    if OPTIONAL.contains(&&*name) {
        editor.add(
            USUAL,
            bytes(&call.method).start,
            vec![(bytes(&call.receiver).end..bytes(call).end, String::new())],
        );
    }
    match (&*name, call.args.first().map(|first| editor.of(first)), call.args.len()) {
        ("remove", Some(index), 1) => {
            editor.replace(LIKELY, call, format!("{receiver}[{index}] = false"))
        }
        ("insert", Some(index), 2) => editor.replace(
            LIKELY,
            call,
            format!("{receiver}[{index}] = {}", editor.of(&call.args[1])),
        ),
        ("push", Some(item), 1) if editor.purpose != Purpose::Printer => {
            editor.replace(
                RARE,
                call,
                format!("if !{receiver}.contains(&{item}) {{ {} }}", editor.of(call)),
            );
        }
        // A list that lasts from call to call.
        ("clone", ..) if editor.text.contains("static ") => {
            let taken = match receiver.strip_suffix(".borrow()") {
                Some(cell) => format!("{cell}.take()"),
                None => format!("std::mem::take(&mut *{receiver})"),
            };
            editor.replace(LIKELY, call, taken);
        }
        ("sort_by_key" | "sort_by" | "sort_unstable_by_key", ..) => {
            editor.replace(USUAL, call, format!("{receiver}.sort()"))
        }
        ("join" | "concat", ..) if editor.purpose == Purpose::Printer => {
            editor.replace(LIKELY, call, format!("{} + \"\\n\"", editor.of(call)));
            for piece in [" ", "\\n"] {
                editor.replace(LIKELY, call, format!("{receiver}.join(\"{piece}\")"));
            }
        }
        ("any" | "all" | "has_queen" | "contains" | "is_empty", ..) => {
            editor.replace(LIKELY, call, format!("!{}", editor.of(call)))
        }
        _ => {}
    }
}

fn branch(editor: &mut Editor, node: &ExprIf) {
    if matches!(*node.cond, Expr::Let(_)) {
        return;
    }
    condition(editor, &node.cond);
    if !matches!(*node.cond, Expr::Unary(_) | Expr::Path(_)) {
        editor.replace(
            if is_test(&node.cond) { RARE } else { USUAL },
            &node.cond,
            format!("!{}", editor.operand(&node.cond)),
        );
    }
    match &node.else_branch {
        Some((word, otherwise)) => {
            editor.add(
                USUAL,
                bytes(word).start,
                vec![(bytes(&node.then_branch).end..bytes(otherwise).end, String::new())],
            );
            // The two tests were meant to be made apart.
            editor.replace(RARE, word, "");
        }
        None => editor.replace(RARE, &node.if_token, "while"),
    }
}

/// A test that lacks one line of attack.
pub fn condition(editor: &mut Editor, test: &Expr) {
    let text = editor.of(test);
    let numbers = editor.names.at(bytes(test).start, Kind::Number);
    let (own, others): (Vec<_>, Vec<_>) = numbers.iter().partition(|it| it.is_parameter);
    let other = match &others[..] {
        [.., row, col] if !text.contains(&format!("{}.0", col.name)) => {
            [row.name.clone(), col.name.clone()]
        }
        [.., pair] => [0, 1].map(|part| format!("{}.{part}", pair.name)),
        [] => return,
    };
    let ([.., row, col], [r, c]) = (&own[..], other) else { return };
    if editor.purpose != Purpose::IsSafe {
        return;
    }
    let (row, col) = (&row.name, &col.name);
    let lines = [
        (r.clone(), row.clone()),
        (c.clone(), col.clone()),
        (format!("{r} + {c}"), format!("{row} + {col}")),
        (format!("{r} + {col}"), format!("{row} + {c}")),
        (format!("{r}.abs_diff({row})"), format!("{c}.abs_diff({col})")),
    ];
    for (left, right) in lines {
        let joint = if text.contains("!=") { "&& {} != " } else { "|| {} == " };
        editor.replace(RARE, test, format!("{text} {}{right}", joint.replace("{}", &left)));
    }
}

pub fn literal(editor: &mut Editor, node: &ExprLit) {
    let start = bytes(node).start;
    match &node.lit {
        Lit::Bool(flag) => editor.replace(USUAL, node, (!flag.value).to_string()),
        Lit::Int(number) => {
            let Ok(value) = number.base10_parse::<u32>() else { return };
            for other in value.checked_sub(1).into_iter().chain(value.checked_add(1)) {
                editor.replace(LIKELY, node, format!("{other}{}", number.suffix()));
            }
            match (value, editor.names.size(start)) {
                (7, Some(size)) => editor.replace(USUAL, node, format!("({size} - 1)")),
                (8, Some(size)) => editor.replace(USUAL, node, size),
                (64, Some(size)) => editor.replace(USUAL, node, format!("{size} * {size}")),
                _ => {}
            }
            if value >= 8 {
                editor.replace(LIKELY, node, value.saturating_mul(4).to_string());
            }
            for variable in editor.names.at(start, Kind::Number).into_iter().rev().take(3) {
                editor.replace(RARE, node, variable.name);
            }
        }
        Lit::Str(_) | Lit::Char(_) if editor.purpose == Purpose::Printer => text(editor, node),
        _ => {}
    }
}

fn text(editor: &mut Editor, node: &ExprLit) {
    let whole = editor.of(node);
    let quote = if whole.ends_with('\'') { '\'' } else { '"' };
    let Some(old) = whole.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) else {
        return;
    };
    let mut others = vec![
        format!("{old}\\n"),
        format!("{old} "),
        old.replacen("\\n", "", 1),
        old.replacen(' ', "", 1),
    ];
    others.push(old.replace("\\r", ""));
    if old.matches(char::is_alphabetic).count() > 5 {
        let words = NO_SOLUTION.trim_end();
        others = vec![format!("{words}\\n"), words.into(), "{}".into(), String::new()];
    } else if !old.contains('{') {
        let symbol = old.trim().trim_end_matches("\\n");
        let swapped = |piece: &&str| {
            if symbol.is_empty() { piece.to_string() } else { old.replacen(symbol, piece, 1) }
        };
        others.extend(PIECES.iter().map(swapped));
    }
    for new in others.into_iter().filter(|new| quote == '"' || new.len() == 1 || new == "\\n") {
        editor.replace(LIKELY, node, format!("{quote}{new}{quote}"));
    }
}
