//! Another function, method or exception.

use super::prelude::*;
use crate::context::classes;
use crate::context::library::{EXCEPTIONS, METHODS};

inventory::submit!(Family::new("callee", &[Rule::Slot(130, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let arguments = slot
        .parent
        .filter(|_| node.role == Role::Callee)
        .map(|call| call.arguments().len());
    match node.kind {
        Kind::Name
            if node.role == Role::Callee || (site.is_namespace(node) && node.text() != "self") =>
        {
            propose_functions(site, slot, arguments, out);
        }
        Kind::Attribute if node.role == Role::Callee => {
            propose_methods(site, slot, arguments.unwrap_or(0), out)
        }
        _ => {}
    }
    let is_exception = node.name().ends_with("Error") || library::lists(EXCEPTIONS, node.name());
    let is_raised =
        site.statement.kind == StatementKind::Raise && node.name().starts_with(char::is_uppercase);
    if node.is_place() && node.role != Role::Caught && (is_exception || is_raised) {
        let expected = site.hints.expected.iter();
        for class in expected.filter_map(|it| classes::spelling(site, it)) {
            out.replace(slot, class, 1, 1.0);
        }
    }
    if node.kind == Kind::Name && is_exception {
        for (rank, name) in EXCEPTIONS.split(' ').enumerate() {
            out.replace(slot, Code::atom(name), 1, 0.6 / (1.0 + rank as f32 / 2.0));
        }
    }
}

fn propose_functions(site: &Site, slot: &Slot, arguments: Option<usize>, out: &mut Drafts) {
    let old = slot.node.text();
    for (rank, name) in library::alternatives(old)
        .filter(|name| site.has_name(name))
        .enumerate()
    {
        out.replace(slot, Code::atom(name), 1, 0.9 / (1.0 + rank as f32 / 2.0));
    }
    let is_class = |name: &str| name.trim_start_matches('_').starts_with(char::is_uppercase);
    let callables = site
        .components
        .iter()
        .filter(|it| it.origin == Origin::Function || it.kind == CALLABLE);
    let scored = best(callables.filter(|it| it.text() != old), 12, |it| {
        let alike = similarity(old, it.text());
        let fit = arguments.map_or(0.5, |count| site.takes(it.text(), count))
            * factor(is_class(old) != is_class(it.text()), 0.2);
        fit * (0.3 * it.nearness * factor(library::is_builtin(old), 0.2) + 0.8 * alike * alike)
    });
    for (function, score) in scored {
        out.replace(slot, function.code.clone(), 1, score);
    }
    // A subclass should get its own kind.
    if site.class_scope().is_some_and(|class| class.name == old) {
        for (name, own) in [("self", "type(self)"), ("cls", "cls")] {
            let likelihood = 0.7 * factor(!site.has_name(name), 0.0);
            out.replace(slot, Code::atom(own), 1, likelihood);
        }
    }
    if !site.has_name(old) && site.members("self", "").contains_key(old) {
        out.replace(slot, Code::atom("self").dot(old), 1, 1.0);
    }
}

fn propose_methods(site: &Site, slot: &Slot, arguments: usize, out: &mut Drafts) {
    let node = slot.node;
    let (receiver, old) = (&node.children[0], node.symbol());
    let (kind, is_missing) = (site.type_of(receiver), site.lacks(receiver.text(), old));
    let mut choices = Vec::new();
    for name in library::alternatives(old) {
        let owners = library::methods_named(name)
            .map(|it| kind.chance(it.receiver))
            .reduce(f32::max);
        choices.push((
            name,
            0.8 * owners.map_or(0.8, |chance| (chance * 2.0).clamp(0.15, 1.0)),
        ));
    }
    let result = library::result(old, true);
    for methods in METHODS
        .iter()
        .filter(|it| it.take(arguments) && kind.is_known())
    {
        let likelihood =
            0.15 * kind.chance(methods.receiver) * factor(methods.result != result, 0.2);
        choices.extend(methods.names.split(' ').map(|name| (name, likelihood)));
    }
    for (name, member) in site
        .members(receiver.text(), old)
        .into_iter()
        .filter(|(_, it)| it.is_method)
    {
        let alike = similarity(old, name);
        choices.push((name, member.likelihood * (0.25 + alike * alike)));
    }
    let possible = choices
        .into_iter()
        .filter(|&(name, _)| name != old && !site.lacks(receiver.text(), name));
    let scored =
        possible.map(|(name, score)| (name, score * (2.0 * site.takes(name, arguments)).min(1.0)));
    for (name, score) in shortlist(scored, 20) {
        let code = node.edited([(node.symbols[0].clone(), name)]);
        out.replace(slot, code, 1, score * factor(is_missing, 2.0));
    }
    if receiver.text() == "self" {
        let likelihood = if site.scope().name == old { 0.8 } else { 0.03 };
        out.replace(slot, Code::atom("super()").dot(old), 1, likelihood);
    }
}
