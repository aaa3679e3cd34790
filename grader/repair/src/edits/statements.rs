//! Edits that add, take out or move one statement.

use queens_checks::step::Purpose;
use queens_checks::steps::NO_SOLUTION;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprCall, Stmt};

use super::editor::{Editor, LIKELY, RARE, USUAL};
use super::expressions::{self, exits};
use super::names::{Kind, Variable};
use crate::syntax::{Bytes, Function, bytes};

/// What the top of a function may lack.
pub fn function(editor: &mut Editor, function: &Function) {
    let (Some(first), Some(last)) = (function.body.stmts.first(), function.body.stmts.last())
    else {
        return;
    };
    if let Stmt::Expr(result, None) = last
        && expressions::is_test(result)
    {
        expressions::condition(editor, result);
    }
    let (top, names) = (bytes(first), editor.names.clone());
    let numbers = names.at(top.start, Kind::Number);
    let (Some(board), "bool") = (names.at(top.start, Kind::Board).pop(), &*names.returns) else {
        return;
    };
    let mut missing = Vec::new();
    if let (Purpose::IsSafe, [row, col]) = (editor.purpose, &numbers[..]) {
        missing.push(format!(
            "if {}.has_queen({}, {}) {{ return false; }}",
            board.name, row.name, col.name
        ));
    } else if editor.of(function.body).contains(&format!("{}(", names.function)) {
        missing.extend(
            numbers
                .iter()
                .map(|row| format!("if {} == {}.size() {{ return true; }}", row.name, board.name)),
        );
    }
    for statement in missing {
        editor.add(LIKELY, top.start, vec![editor.before(&top, &statement)]);
    }
}

pub fn block(editor: &mut Editor, block: &Block) {
    for (index, statement) in block.stmts.iter().enumerate() {
        let (own, text) = (bytes(statement), editor.of(statement));
        if matches!(statement, Stmt::Item(_))
            || ["print", "eprint", "dbg!"].iter().any(|it| text.starts_with(it))
                && editor.purpose != Purpose::Printer
        {
            continue;
        }
        let is_binding = matches!(statement, Stmt::Local(_));
        if is_binding {
            binding(editor, statement);
        } else if !is_value(statement) {
            editor.add(USUAL + 1, own.start, vec![editor.removal(own.clone())]);
        }
        if let Some(next) = block.stmts.get(index + 1).filter(|next| !is_value(next))
            && !editor.names.loses_one(editor.of(next), bytes(next).start, own.start)
        {
            editor.swap(if is_binding { RARE } else { LIKELY }, own.clone(), bytes(next));
        }
        move_out(editor, statement);
        if let Some(Stmt::Expr(Expr::If(next), _)) =
            block.stmts.get(index + 1).filter(|_| editor.loops > 0)
        {
            test_first(editor, &own, &next.cond);
        }
        if inner_blocks(statement).is_empty() && !is_value(statement) {
            move_in(editor, block, index);
        }
        let Stmt::Expr(expr, _) = statement else { continue };
        write_back(editor, statement, index + 1 == block.stmts.len());
        given_row(editor, statement);
        no_direction(editor, expr);
        result(editor, statement, expr);
        additions(editor, expr, &block.stmts[index..]);
        for inner in inner_blocks(statement) {
            at_end(editor, expr, inner);
        }
    }
}

/// Whether it is the value of its block.
fn is_value(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(_, None)) && inner_blocks(statement).is_empty()
}

/// The bodies of an `if`, an `else` or a loop.
fn inner_blocks(statement: &Stmt) -> Vec<&Block> {
    fn of(expr: &Expr) -> Vec<&Block> {
        match expr {
            Expr::If(it) => [&it.then_branch]
                .into_iter()
                .chain(it.else_branch.iter().flat_map(|(_, rest)| of(rest)))
                .collect(),
            Expr::ForLoop(it) => vec![&it.body],
            Expr::While(it) => vec![&it.body],
            Expr::Loop(it) => vec![&it.body],
            Expr::Block(it) => vec![&it.block],
            _ => Vec::new(),
        }
    }
    if let Stmt::Expr(expr, _) = statement { of(expr) } else { Vec::new() }
}

/// A `let` that is off by one, that hides the variable meant, or whose list may be empty.
fn binding(editor: &mut Editor, statement: &Stmt) {
    let (own, text) = (bytes(statement), editor.of(statement));
    if let Stmt::Local(syn::Local { init: Some(init), .. }) = statement {
        expressions::off_by_one(editor, RARE, &init.expr);
    }
    let lists = editor.names.at(own.end, Kind::List);
    if let Some(list) = lists
        .last()
        .filter(|_| editor.purpose == Purpose::Printer && text.contains("all_solutions("))
    {
        let none = format!("if {}.is_empty() {{ return {NO_SOLUTION:?}.to_string(); }}", list.name);
        editor.add(LIKELY, own.end, vec![editor.after(&own, &none)]);
    }
    let rest = text.trim_start_matches("let ").trim_start_matches("mut ");
    if editor.names.kind_of(rest.split([' ', '=']).next().unwrap_or_default(), own.start).is_some()
    {
        editor.replace(USUAL, statement, rest);
        editor.replace(LIKELY, statement, format!("*{rest}"));
        editor.add(LIKELY, own.start, vec![editor.removal(own)]);
    }
}

/// The search was made on a copy, which the caller never gets.
fn write_back(editor: &mut Editor, statement: &Stmt, is_last: bool) {
    let own = bytes(statement);
    let boards = editor.names.at(own.start, Kind::Board);
    let says_true = editor.of(statement).trim_end_matches(';').ends_with("true");
    let Some(given) =
        boards.first().filter(|_| editor.names.function == "solve" && (says_true || is_last))
    else {
        return;
    };
    for kind in [Kind::Board, Kind::Number, Kind::Flag] {
        for Variable { name, .. } in
            editor.names.at(own.start, kind).into_iter().filter(|it| !it.is_parameter)
        {
            for copy in [
                format!("{name}.clone()"),
                format!("{name}.clone().unwrap()"),
                format!("{name}.board.clone()"),
            ] {
                editor.add(
                    LIKELY + 1,
                    own.start,
                    vec![editor.before(&own, &format!("*{} = {copy};", given.name))],
                );
            }
        }
    }
}

/// A loop over a row that has its queen already.
fn given_row(editor: &mut Editor, statement: &Stmt) {
    struct Calls<'a>(Vec<&'a ExprCall>);
    impl<'a> Visit<'a> for Calls<'a> {
        fn visit_expr_call(&mut self, call: &'a ExprCall) {
            self.0.push(call);
            visit::visit_expr_call(self, call);
        }
    }
    let Stmt::Expr(Expr::ForLoop(over), _) = statement else { return };
    let mut calls = Calls(Vec::new());
    calls.visit_block(&over.body);
    let Some(test) = calls.0.iter().find(|call| editor.of(&call.func).ends_with("is_safe")) else {
        return;
    };
    let [board, row, col] = Vec::from_iter(test.args.iter().map(|it| editor.of(it)))[..] else {
        return;
    };
    let (own, board) = (bytes(statement), board.trim_start_matches('&'));
    let is_given = format!(
        "({}).any(|{}| {board}.has_queen({row}, {col}))",
        editor.of(&over.expr),
        editor.of(&over.pat)
    );
    // The call for the next row is the one that has a `+` or a `-` in it.
    for next in calls
        .0
        .iter()
        .map(|call| editor.of(call))
        .filter(|call| call.contains(['+', '-']))
        .collect::<Vec<_>>()
    {
        editor.add(
            LIKELY,
            own.start,
            vec![editor.before(&own, &format!("if {is_given} {{ return {next}; }}"))],
        );
    }
}

/// Two loops over the steps of a direction, which also make the step that goes nowhere.
fn no_direction(editor: &mut Editor, expr: &Expr) {
    if let Expr::ForLoop(over) = expr
        && editor.of(&over.expr).contains("-1")
        && let Some(top) = over.body.stmts.first().map(bytes)
        && let [.., down, across] = &editor.names.at(top.start, Kind::Number)[..]
    {
        let skip = format!("if {} == 0 && {} == 0 {{ continue; }}", down.name, across.name);
        editor.add(LIKELY, top.start, vec![editor.before(&top, &skip)]);
    }
}

/// A test that comes after the statement that it should guard.
fn test_first(editor: &mut Editor, statement: &Bytes, condition: &Expr) {
    let (test, rest) = match condition {
        Expr::Binary(both) if editor.of(&both.op) == "&&" => (&*both.left, editor.of(&both.right)),
        _ => (condition, "true"),
    };
    if let Expr::Call(_) = test {
        let guard = editor.before(statement, &format!("if !{} {{ continue; }}", editor.of(test)));
        editor.add(LIKELY + 1, statement.start, vec![guard, (bytes(condition), rest.into())]);
    }
}

fn move_out(editor: &mut Editor, statement: &Stmt) {
    let outer = bytes(statement);
    for block in inner_blocks(statement) {
        for (index, inner) in block.stmts.iter().enumerate().filter(|(_, it)| !is_value(it)) {
            let (own, text) = (bytes(inner), editor.of(inner));
            let is_last = index + 1 == block.stmts.len();
            if !matches!(inner, Stmt::Local(_)) {
                editor.shift(if is_last { LIKELY } else { RARE }, &own, editor.after(&outer, text));
            }
            if index == 0 || matches!(inner, Stmt::Local(_)) {
                editor.shift(RARE, &own, editor.before(&outer, text));
            }
        }
    }
}

/// Into the statements on either side, or past the next.
fn move_in(editor: &mut Editor, block: &Block, index: usize) {
    let (own, text) = (bytes(&block.stmts[index]), editor.of(&block.stmts[index]));
    let earlier = block.stmts[..index]
        .last()
        .into_iter()
        .flat_map(inner_blocks)
        .flat_map(|it| it.stmts.last());
    let next_blocks =
        block.stmts[index + 1..].iter().map(inner_blocks).find(|blocks| !blocks.is_empty());
    let later = next_blocks.into_iter().flatten().flat_map(|it| it.stmts.first());
    let mut places =
        Vec::from_iter(earlier.filter(|it| !is_value(it)).map(|it| editor.after(&bytes(it), text)));
    places.extend(later.map(|it| editor.before(&bytes(it), text)));
    if !text.starts_with("let ") {
        places.extend(
            block
                .stmts
                .iter()
                .skip(index + 2)
                .filter(|it| !is_value(it))
                .map(|it| editor.after(&bytes(it), text)),
        );
        places.extend(
            block.stmts[..index.saturating_sub(1)].iter().map(|it| editor.before(&bytes(it), text)),
        );
    }
    for place in places {
        editor.shift(RARE, &own, place);
    }
}

/// A result that is dropped, or returned too soon.
fn result(editor: &mut Editor, statement: &Stmt, expr: &Expr) {
    let (text, start) = (editor.of(expr), bytes(expr).start);
    let mut others = Vec::new();
    match expr {
        Expr::Call(_) if !is_value(statement) => {
            others.push(format!("return {text};"));
            others.extend(verdict_passed_on(editor, text));
            others.extend(
                editor
                    .names
                    .at(start, Kind::List)
                    .iter()
                    .map(|list| format!("{}.extend({text});", list.name)),
            );
            others.extend(
                editor
                    .names
                    .at(start, Kind::Text)
                    .iter()
                    .map(|it| format!("{} += &{text};", it.name)),
            );
        }
        Expr::MethodCall(_) if !is_value(statement) => {
            let flags = editor
                .names
                .at(start, Kind::Flag)
                .into_iter()
                .filter(|it| it.is_mutable || text.contains("remove"));
            others.extend(flags.flat_map(|flag| {
                ["!", ""].map(|not| format!("if {not}{} {{ {text}; }}", flag.name))
            }));
        }
        Expr::Return(node) => {
            let value = node.expr.as_deref().filter(|value| !matches!(value, Expr::Lit(_)));
            if let Some(value) = value.map(|value| editor.operand(value)) {
                others.extend(verdict_passed_on(editor, &value));
                others.extend(
                    editor
                        .names
                        .at(start, Kind::List)
                        .iter()
                        .map(|list| format!("{}.extend({value});", list.name)),
                );
            }
            others.extend(
                ["continue;", "break;"].map(String::from).into_iter().filter(|_| editor.loops > 0),
            );
        }
        // A row that is left or entered must begin again at its first square.
        Expr::Binary(node) if ["+=", "-="].contains(&editor.of(&node.op)) => {
            for list in editor.names.at(start, Kind::List).iter().filter(|list| list.is_mutable) {
                let item = format!("{}[{}]", list.name, editor.of(&node.left));
                if editor.text.contains(&item) {
                    let (own, reset) = (bytes(statement), format!("{item} = 0;"));
                    editor.add(LIKELY, own.start, vec![editor.before(&own, &reset)]);
                    editor.add(LIKELY, own.end, vec![editor.after(&own, &reset)]);
                }
            }
        }
        Expr::Binary(node) if editor.of(&node.op) == "==" && !is_value(statement) => {
            editor.replace(USUAL, &node.op, "=")
        }
        Expr::Assign(node) => {
            let (left, right) = (editor.of(&node.left), editor.of(&node.right));
            match editor.names.kind_of(left, start) {
                Some(Kind::List) => others.push(format!("{left}.extend({right});")),
                Some(Kind::Flag) => {
                    others.extend(["&=", "|="].map(|it| format!("{left} {it} {right};")))
                }
                _ => ["true", "false"]
                    .into_iter()
                    .for_each(|flag| editor.replace(RARE, &node.right, flag)),
            }
        }
        _ => {}
    }
    others.into_iter().for_each(|other| editor.replace(USUAL, statement, other));
}

fn verdict_passed_on(editor: &Editor, test: &str) -> impl Iterator<Item = String> + use<> {
    let both = [format!("if {test} {{ return true; }}"), format!("if !{test} {{ return false; }}")];
    (editor.names.returns == "bool").then_some(both).into_iter().flatten()
}

/// What must follow this statement somewhere among `rest`, which begins with it.
fn additions(editor: &mut Editor, expr: &Expr, rest: &[Stmt]) {
    let undo = match expr {
        Expr::MethodCall(call) => {
            let (receiver, arguments) = (editor.of(&call.receiver), editor.of(&call.args));
            match &*call.method.to_string() {
                "place" => format!("{receiver}.remove({arguments});"),
                "push" if editor.purpose == Purpose::Board => format!("{receiver}.sort();"),
                "push" if editor.purpose != Purpose::Printer => format!("{receiver}.pop();"),
                "insert" => format!("{receiver}.remove(&({arguments}));"),
                _ => return,
            }
        }
        Expr::Assign(node)
            if editor.of(&node.right) == "true" && matches!(*node.left, Expr::Index(_)) =>
        {
            format!("{} = false;", editor.of(&node.left))
        }
        _ => return,
    };
    struct Places(Vec<Bytes>);
    impl Visit<'_> for Places {
        fn visit_stmt(&mut self, statement: &Stmt) {
            self.0.extend((!is_value(statement)).then(|| bytes(statement)));
            visit::visit_stmt(self, statement);
        }
    }
    let mut places = Places(Vec::new());
    rest.iter().for_each(|statement| places.visit_stmt(statement));
    places.0.sort_by_key(|place| std::cmp::Reverse(place.end));
    for place in places.0 {
        editor.add(USUAL, place.end, vec![editor.after(&place, &undo)]);
    }
}

/// What the end of an `if` or of a loop may lack.
fn at_end(editor: &mut Editor, outer: &Expr, block: &Block) {
    let Some(last) = block.stmts.last().filter(|last| !is_value(last)) else { return };
    let (end, text) = (bytes(last), editor.of(last));
    let counters = editor.names.at(end.start, Kind::Number).into_iter().filter(|it| it.is_mutable);
    let steps =
        counters.flat_map(|it| ["+= 1", "-= 1", "= 0"].map(|step| format!("{} {step};", it.name)));
    let mut missing = Vec::from_iter(steps.map(|step| (RARE, step)));
    if editor.purpose == Purpose::AllSolutions && matches!(outer, Expr::If(_)) {
        for list in editor
            .names
            .at(end.start, Kind::List)
            .iter()
            .filter(|it| it.is_mutable || it.is_parameter)
        {
            let saves = |board: &Variable| {
                (LIKELY + 1, format!("{}.push({}.clone());", list.name, board.name))
            };
            missing.extend(editor.names.at(end.start, Kind::Board).iter().map(saves));
        }
    }
    if ["return", "continue", "break"].iter().any(|word| text.starts_with(word)) {
        return missing
            .iter()
            .for_each(|(rank, new)| editor.add(*rank, end.start, vec![editor.before(&end, new)]));
    }
    if let Expr::If(_) = outer {
        missing.extend(exits(editor).iter().map(|exit| (LIKELY, format!("{exit};"))));
        let lists = editor
            .names
            .at(end.start, Kind::List)
            .into_iter()
            .filter(|_| editor.names.returns.starts_with("Vec"));
        missing.extend(lists.map(|list| (LIKELY, format!("return {};", list.name))));
        missing.extend(
            [(LIKELY, "continue;".into()), (RARE, "break;".into())]
                .into_iter()
                .filter(|_| editor.loops > 0),
        );
    }
    let mut places = vec![end];
    if editor.purpose == Purpose::Printer {
        let texts =
            editor.names.at(places[0].start, Kind::Text).into_iter().filter(|it| it.is_mutable);
        missing = texts
            .flat_map(|it| {
                ["push('\\n')", "push(' ')", "clear()"]
                    .map(|call| (LIKELY, format!("{}.{call};", it.name)))
            })
            .collect();
        places.push(bytes(outer));
    }
    for (rank, new) in missing {
        places
            .iter()
            .for_each(|place| editor.add(rank, place.end, vec![editor.after(place, &new)]));
    }
}
