//! A call put around an expression, or taken away.

use super::converters::converters;
use super::prelude::*;
use crate::context::library::{METHODS, WRAPPERS};

inventory::submit!(Family::new("wrap", &[Rule::Slot(110, wrap)]));
inventory::submit!(Family::new("unwrap", &[Rule::Slot(120, unwrap)]));

fn wrap(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    call_it(site, slot, out);
    wrap_both_sides(site, slot, out);
    if !slot.is_data || node.is_literal() {
        return;
    }
    let code = node.code();
    let serves = |result: Type| match node.role {
        Role::Iterable => result.chance(ITERABLE),
        Role::Receiver | Role::Container => result.chance(slot.kind),
        _ => slot.fit(result).max(0.3),
    };
    for (operand, likelihood, names) in WRAPPERS {
        for name in names.split(' ').filter(|&name| name != node.name()) {
            let result = if name == "abs" {
                slot.kind
            } else {
                library::result(name, false)
            };
            // A loop needs no help to go through a collection, unless it changes it.
            let is_idle = node.role == Role::Iterable && matches!(name, "tuple" | "iter");
            let fit = slot.kind.chance(operand) * serves(result) * factor(is_idle, 0.1);
            out.replace(slot, code.passed_to(name), 2, likelihood * fit * 1.5);
        }
    }
    for methods in METHODS.iter().filter(|it| it.take(0) && it.result != NONE) {
        for (rank, name) in methods.names.split(' ').enumerate() {
            let fit = slot.kind.chance(methods.receiver);
            let likelihood =
                0.9 * fit * fit * serves(methods.result) / (1 + rank * rank / 2) as f32;
            out.replace(slot, code.method(name, &[]), 2, likelihood);
        }
    }
    if slot.is_value() {
        clamp(site, slot, out);
        use_the_projects(site, slot, out);
    }
}

/// `a == b` to `a.lower() == b.lower()`.
fn wrap_both_sides(site: &Site, slot: &Slot, out: &mut Drafts) {
    let comparison = slot
        .node
        .infix()
        .filter(|_| slot.node.kind == Kind::Compare);
    let Some((left, _, right)) = comparison.filter(|it| !it.0.is_literal() && !it.2.is_literal())
    else {
        return;
    };
    let kind = site.type_of(left);
    let mut offer = |wrap: &dyn Fn(Code) -> Code, likelihood| {
        let code = slot
            .node
            .replacing(&[(left, &wrap(left.code())), (right, &wrap(right.code()))]);
        out.replace(slot, code, 3, likelihood);
    };
    for method in ["lower", "strip"] {
        offer(&|it| it.method(method, &[]), kind.chance(TEXT));
    }
    for (operand, function) in [
        (NUMBER, "abs"),
        (STR, "int"),
        (OBJECT, "str"),
        (LIST, "sorted"),
        (COLLECTION, "set"),
        (SIZED, "len"),
    ] {
        offer(&|it| it.passed_to(function), 0.6 * kind.chance(operand));
    }
    for (callee, score) in converters(site, left.name(), kind) {
        offer(&|it| callee.call(&[&it]), score);
    }
}

/// `f` to `f()`.
fn call_it(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if matches!(node.kind, Kind::Name | Kind::Attribute)
        && !matches!(node.role, Role::Callee | Role::Target | Role::Caught)
    {
        let is_function = match site.function(node.name()) {
            _ if node.kind == Kind::Name && !site.is_namespace(node) => false,
            Some(function) => !function.is_property && function.takes(0),
            None => site.takes(node.name(), 0) == 1.0,
        };
        let chance = if is_function {
            0.9
        } else {
            slot.kind.chance(CALLABLE)
        };
        let likelihood = chance * chance * chance * factor(node.role == Role::Receiver, 0.3);
        out.replace(slot, node.code().call(&[]), 1, likelihood);
    }
}

/// `x` to `max(x, 0)`, and `best = x` to `best = max(best, x)`.
fn clamp(site: &Site, slot: &Slot, out: &mut Drafts) {
    let number = slot.kind.chance(NUMBER) * factor(slot.node.role == Role::Operand, 0.2);
    let target = site
        .statement
        .assignment()
        .filter(|_| slot.parent.is_none())
        .map(|(target, _)| target);
    let target = target.filter(|it| it.kind != Kind::Tuple && site.has_value(it));
    let code = slot.node.code();
    for function in ["max", "min"].map(Code::atom) {
        if let Some(target) = target {
            out.replace(slot, function.call(&[&target.code(), &code]), 2, number);
        }
        let others = site
            .components
            .values_and_constants()
            .filter(|it| !code.text.contains(it.text()) || it.origin == Origin::Constant);
        for (other, score) in best(others, 6, |it| it.nearness * it.kind.chance(NUMBER)) {
            let is_floor = function.text == "max" && other.text() == "0";
            let cost = 2 + other.extra_cost();
            let likelihood = number * score * if is_floor { 1.0 } else { 0.3 };
            out.replace(slot, function.call(&[&code, &other.code]), cost, likelihood);
        }
    }
}

/// The functions that the project has or imports, and its calls on the same expression.
fn use_the_projects(site: &Site, slot: &Slot, out: &mut Drafts) {
    let (node, code) = (slot.node, slot.node.code());
    for (callee, score) in converters(site, node.name(), slot.kind) {
        out.replace(slot, callee.call(&[&code]), 2, 0.7 * score);
    }
    for call in site.files[0]
        .nodes_near(node.name())
        .filter(|it| it.kind == Kind::Call && it.is_one_line())
    {
        let has_it = call
            .receiver()
            .into_iter()
            .chain(call.arguments())
            .any(|it| it.text() == node.text());
        let is_own = site
            .statement
            .roots
            .iter()
            .any(|root| root.span.contains(&call.span.start));
        if has_it && !is_own && site.has_names_of(call) {
            let likelihood =
                0.35 * slot.fit(site.type_of(call)).max(0.2) / call.arguments().len().max(1) as f32;
            out.replace(slot, call.code(), 2, likelihood);
        }
    }
}

fn unwrap(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if node.kind != Kind::Call || node.role == Role::Discarded {
        return;
    }
    let arguments = node.arguments();
    let plain = arguments
        .iter()
        .filter(|it| !matches!(it.kind, Kind::Keyword | Kind::Starred));
    for (position, argument) in plain.enumerate() {
        let fit = slot.fit(site.type_of(argument)).max(0.5) * factor(argument.is_literal(), 0.1);
        let likelihood = 0.8 * fit * factor(arguments.len() > 1, 0.6) * factor(position > 0, 0.7);
        out.replace(slot, argument.code(), 1, likelihood);
    }
    if let Some(receiver) = node.receiver().filter(|it| !site.is_namespace(it)) {
        let likelihood = 0.7 * slot.fit(site.type_of(receiver)).max(0.2);
        out.replace(slot, receiver.code(), 1, likelihood);
    }
    if arguments.is_empty() {
        let is_property = site.function(node.name()).is_some_and(|it| it.is_property);
        let likelihood = if is_property { 1.0 } else { 0.12 };
        out.replace(slot, node.children[0].code(), 1, likelihood);
    }
}
