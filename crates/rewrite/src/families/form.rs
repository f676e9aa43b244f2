//! The same expressions in another kind of statement: `f(x)` to `return f(x)`, `if` to `while`.

use super::prelude::*;

inventory::submit! {
    Family::new("form", &[Rule::Slot(250, propose_in_expression), Rule::Statement(290, propose)])
}

fn propose(site: &Site, out: &mut Drafts) {
    let statement = site.statement;
    let keyword = |length| statement.span.start..statement.span.start + length;
    let mut restatements = Vec::new();
    match (statement.kind, &statement.roots[..]) {
        (StatementKind::If, _) => {
            let previous = site.previous();
            if previous.is_some_and(|it| it.kind == StatementKind::If && !it.has_else) {
                out.restate(keyword(2), "elif".to_owned(), 1, 0.5);
            }
            let mut nested = site.module.statements[statement.nested.clone()].iter();
            if !statement.has_else
                && nested.all(|it| it.kind != StatementKind::Elif && !it.kind.is_jump())
            {
                out.restate(keyword(2), "while".to_owned(), 1, 0.3);
            }
        }
        (StatementKind::Elif, _) => out.restate(keyword(4), "if".to_owned(), 1, 0.4),
        (StatementKind::While, _) => out.restate(keyword(5), "if".to_owned(), 1, 0.08),
        (StatementKind::Expression, [value]) => restatements = use_value(site, value),
        (StatementKind::Assign | StatementKind::Augmented, [target, value]) => {
            restatements = reassign(site, target, value)
        }
        _ => {}
    }
    if statement.kind.is_jump() || statement.kind == StatementKind::Pass {
        restatements.extend(leave_otherwise(site));
    }
    for (text, cost, likelihood) in restatements {
        out.restate(statement.span.clone(), text, cost, likelihood);
    }
}

/// `yield` and `yield from`, and the brackets of a comprehension.
fn propose_in_expression(site: &Site, slot: &Slot, out: &mut Drafts) {
    let (node, text) = (slot.node, slot.node.text());
    match (node.kind, &node.children[..]) {
        (Kind::Other, [value]) if text.starts_with("yield") => {
            let (keyword, likelihood) = match text.starts_with("yield from") {
                true => ("yield", 0.4),
                false => ("yield from", 0.8 * site.type_of(value).chance(ITERABLE)),
            };
            let code = Code::new(
                format!("{keyword} {}", value.code().item()),
                Precedence::Loose,
            );
            out.replace(slot, code, 1, likelihood);
        }
        (Kind::Comprehension | Kind::List | Kind::Tuple | Kind::Set, [_, ..])
            if slot.is_value() && slot.kind != DICT =>
        {
            let inner = match node.precedence {
                Precedence::Atom => &text[1..text.len() - 1],
                _ => text,
            };
            let likelihood = if node.kind == Kind::Comprehension {
                0.4
            } else {
                0.05
            };
            out.replace(slot, Code::atom(format!("[{inner}]")), 1, likelihood);
            out.replace(slot, Code::atom(format!("{{{inner}}}")), 1, 0.03);
            if node.kind != Kind::Comprehension && node.children.len() > 1 {
                out.replace(slot, Code::atom(format!("({inner})")), 1, 0.05);
            }
        }
        _ => {}
    }
}

type Restatements = Vec<(String, u32, f32)>;

/// For an expression whose value is thrown away.
fn use_value(site: &Site, value: &Expression) -> Restatements {
    let (code, mut all) = (value.code(), Vec::new());
    let is_pure = site.type_of(value).is_known();
    let gives = factor(library::result(value.name(), true) == NONE, 0.05);
    if site.scope().is_function && value.precedence > Precedence::Loose {
        let is_last = site.statement.next.is_none();
        let likelihood = gives * if is_last { 0.6 } else { 0.15 };
        all.push((format!("return {}", code.text), 1, likelihood));
        if site.is_in_generator() {
            all.push((format!("yield from {}", code.text), 1, 0.5 * gives));
        }
    }
    if value.name().ends_with("Error") || value.name().ends_with("Exception") {
        all.push((format!("raise {}", code.text), 1, 1.0));
    }
    if let Some((target, "==", new)) = value.infix() {
        all.push((format!("{} = {}", target.text(), new.text()), 1, 1.0));
    }
    let operands = value
        .receiver()
        .into_iter()
        .chain(value.arguments().first());
    for target in operands.filter(|it| it.is_place() && !site.is_namespace(it)) {
        let text = format!("{} = {}", target.text(), code.text);
        all.push((text, 2, gives * if is_pure { 1.0 } else { 0.5 }));
    }
    for (target, score) in nearest(site.components.variables(), 5) {
        let text = format!("{} = {}", target.text(), code.text);
        all.push((text, 2, 0.2 * gives * score));
    }
    if let Some(whole) = value.receiver().map(Expression::code) {
        let mut offer = |text, likelihood| all.push((text, 2, likelihood));
        match (value.name(), value.arguments()) {
            ("append", [item]) => {
                let insertion = whole.method("insert", &[&Code::atom("0"), &item.code()]);
                offer(insertion.text, 0.6)
            }
            ("insert", [_, item]) => offer(whole.method("append", &[&item.code()]).text, 0.6),
            ("update" | "extend", [new]) => offer(format!("{} = {}", whole.text, new.text()), 0.5),
            _ => {}
        }
    }
    all
}

fn reassign(site: &Site, target: &Expression, value: &Expression) -> Restatements {
    let (code, mut all) = (value.code(), Vec::new());
    if value.kind == Kind::Call && site.statement.kind == StatementKind::Assign {
        // `xs = xs.sort()` leaves `None`.
        let gives_none = site.type_of(value).and(NONE) == NONE;
        all.push((code.text.clone(), 1, if gives_none { 1.0 } else { 0.04 }));
    }
    if target.kind == Kind::Tuple {
        return all;
    }
    if matches!(value.text(), "[]" | "{}" | "set()") && site.has_value(target) {
        all.push((target.code().method("clear", &[]).text, 2, 0.5));
    }
    let mut call = |receiver: &Expression, method: &str, kind, likelihood: f32| {
        let fit = site.type_of(receiver).chance(kind) * factor(!site.has_value(receiver), 0.0);
        let text = receiver.code().method(method, &[&code]).text;
        all.push((text, 2, likelihood * fit));
    };
    call(target, "append", LIST, 0.4);
    call(target, "extend", LIST, 0.25);
    call(target, "update", DICT.or(SET), 0.3);
    if let (Kind::Subscript, [container, key]) = (target.kind, &target.children[..]) {
        call(container, "append", LIST, 0.8);
        for (method, kind) in [("insert", LIST), ("setdefault", DICT)] {
            let text = container.code().method(method, &[&key.code(), &code]).text;
            all.push((text, 2, 0.5 * site.type_of(container).chance(kind)));
        }
    } else if site.has_name(target.text()) || target.kind == Kind::Attribute {
        let text = format!("{}[:] = {}", target.text(), code.text);
        all.push((text, 2, 0.3 * site.type_of(target).chance(LIST)));
    }
    if site.statement.kind == StatementKind::Augmented
        && let Some(operator) = &site.statement.operator
        && site.module.text(operator) == "+="
    {
        // In the other order, or without changing the object that others share.
        let sequence = site.type_of(target).chance(SEQUENCE);
        let assigning = |sum: Code| format!("{} = {}", target.text(), sum.text);
        all.push((
            assigning(code.infix("+", &target.code())),
            2,
            0.8 * sequence,
        ));
        let text = assigning(target.code().infix("+", &code));
        all.push((text, 2, 0.6 * site.type_of(target).chance(LIST)));
    }
    all
}

fn leave_otherwise(site: &Site) -> Restatements {
    let statement = site.statement;
    let is_bare = statement.roots.is_empty();
    let mut all = Vec::new();
    if statement.enclosing_loop.is_some() {
        all.extend(
            ["break", "continue"].map(|it| (it.to_owned(), 1, if is_bare { 0.8 } else { 0.15 })),
        );
    }
    if site.scope().is_function {
        let likelihood = 0.3 * factor(statement.kind == StatementKind::Return, 0.0);
        all.push(("return".to_owned(), 1, likelihood));
        if is_bare || statement.kind == StatementKind::Raise {
            let values = site.components.values_and_constants();
            let values = values.map(|it| it.scored(0.6 * it.nearness));
            for (value, score) in shortlist(site.returned_values().into_iter().chain(values), 12) {
                all.push((format!("return {}", value.text), 2, score));
            }
        }
    }
    if let (StatementKind::Raise, [error]) = (statement.kind, &statement.roots[..])
        && error.outer.end == statement.span.end
    {
        let text = format!("{} from None", site.module.text(&statement.span));
        all.push((text, 2, 0.3));
    }
    if let (StatementKind::Return, [value]) = (statement.kind, &statement.roots[..]) {
        let likelihood = if value.kind == Kind::Call { 0.1 } else { 0.0 };
        all.push((value.code().text, 1, likelihood));
        let likelihood = factor(!value.name().ends_with("Error"), 0.0);
        all.push((format!("raise {}", value.text()), 1, likelihood));
        let likelihood = if site.is_in_generator() { 0.8 } else { 0.0 };
        all.push((format!("yield {}", value.text()), 1, likelihood));
    }
    all
}
