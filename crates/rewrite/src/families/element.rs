//! An element added or removed, and a value put into a collection or taken out of one.

use super::prelude::*;
use crate::context::classes;

inventory::submit!(Family::new("element", &[Rule::Slot(170, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    match node.kind {
        Kind::List | Kind::Tuple | Kind::Set => {
            remove(slot, out);
            add(site, slot, out);
        }
        Kind::Name
            if node.role == Role::Target
                && slot.parent.is_none()
                && site.statement.kind.is_loop() =>
        {
            let (name, rest) = (node.code(), Code::atom("_"));
            out.replace(slot, Code::atom(Code::tuple(&[&rest, &name]).text), 2, 0.2);
            out.replace(slot, Code::atom(Code::tuple(&[&name, &rest]).text), 2, 0.2);
        }
        Kind::Dict => remove_entries(slot, out),
        _ => {}
    }
    if matches!(slot.parent_name(), "startswith" | "endswith") && node.kind == Kind::String {
        let others = site.components.constants_but(node.text());
        for (other, score) in nearest(others.filter(|it| it.kind == slot.kind), 6) {
            out.replace(slot, Code::tuple(&[&node.code(), &other.code]), 2, score);
        }
    }
    if node.role == Role::Caught || is_second_of_isinstance(slot) {
        widen_classes(site, slot, out);
    } else if slot.is_value()
        && matches!(
            node.role,
            Role::Value | Role::Argument | Role::Operand | Role::Element
        )
    {
        let is_operand = node.role == Role::Operand;
        let joins_list = is_operand
            && slot.parent.is_some_and(|it| {
                it.symbol() == "+" && it.children.iter().any(|it| site.type_of(it) == LIST)
            });
        let likelihood = if joins_list {
            0.8
        } else {
            0.3 * factor(is_operand, 0.1)
        };
        out.replace(
            slot,
            node.code().listed(),
            2,
            likelihood * factor(node.kind == Kind::List, 2.5),
        );
        let likelihood = if slot.parent_symbol() == "%" {
            0.5
        } else {
            0.3 * likelihood
        };
        out.replace(slot, Code::tuple(&[&node.code()]), 2, likelihood);
        if slot.parent.is_none() && node.kind != Kind::Tuple && slot.kind != BOOL {
            for (other, score) in nearest(site.components.variables(), 4) {
                let code = Code::tuple(&[&node.code(), &other.code]);
                out.replace(slot, code, 2, 0.08 * score);
                let code = Code::tuple(&[&other.code, &node.code()]);
                out.replace(slot, code, 2, 0.05 * score);
            }
        }
    }
}

fn is_second_of_isinstance(slot: &Slot) -> bool {
    let second = slot.parent.and_then(|call| call.arguments().get(1));
    matches!(slot.parent_name(), "isinstance" | "issubclass")
        && second.is_some_and(|it| it.span == slot.node.span)
}

fn remove(slot: &Slot, out: &mut Drafts) {
    let (node, elements) = (slot.node, &slot.node.children);
    for index in 0..elements.len() {
        let likelihood = 0.5 / (1.0 + elements.len() as f32 / 4.0);
        match &elements[..] {
            [first, second] if node.kind == Kind::Tuple => {
                let kept = [second, first][index].code();
                out.replace(slot, Code::tuple(&[&kept]), 1, 0.3 * likelihood);
                out.replace(slot, kept, 1, 0.6 * likelihood);
            }
            [only] => {
                out.replace(slot, only.code(), 1, 0.3);
                let code = Code::atom(match node.kind {
                    Kind::Tuple => "()",
                    Kind::Set => "set()",
                    _ => "[]",
                });
                out.replace(slot, code, 1, 0.3);
            }
            _ => out.replace(slot, node.without(elements, index), 1, likelihood),
        }
    }
}

fn remove_entries(slot: &Slot, out: &mut Drafts) {
    let parts = &slot.node.children;
    for (index, key) in parts
        .iter()
        .enumerate()
        .filter(|(_, it)| it.role == Role::Key)
    {
        let span = match (parts[..index].last(), parts.get(index + 2)) {
            (_, Some(next)) if next.role == Role::Key => key.outer.start..next.outer.start,
            (Some(previous), _) => previous.outer.end..parts[index + 1].outer.end,
            (None, _) => key.outer.start..parts[index + 1].outer.end,
        };
        let likelihood = 0.3 / (1.0 + parts.len() as f32 / 8.0);
        out.replace(slot, slot.node.edited([(span, "")]), 1, likelihood);
    }
}

fn add(site: &Site, slot: &Slot, out: &mut Drafts) {
    let (node, elements) = (slot.node, &slot.node.children);
    let with = |index, item: &Code| match (node.kind, elements.len()) {
        (Kind::Tuple, 0) => Code::tuple(&[item]),
        _ => node.inserting(elements, index, &item.item()),
    };
    if node.role == Role::Target {
        return (0..=elements.len())
            .for_each(|index| out.replace(slot, with(index, &Code::atom("_")), 2, 0.3));
    }
    let wanted = elements.first().map_or(UNKNOWN, |it| site.type_of(it));
    let is_new = |text: &str| elements.iter().all(|it| it.text() != text);
    let others = site
        .components
        .values_and_constants()
        .filter(|it| is_new(it.text()));
    let scored = others.map(|it| it.scored(it.nearness * it.kind.chance(wanted).max(0.1)));
    // What shares a collection with these elements elsewhere.
    let word = elements
        .first()
        .and_then(FileIndex::word)
        .unwrap_or_default();
    let collections = site.files[0]
        .nodes_near(word)
        .filter(|it| matches!(it.kind, Kind::List | Kind::Tuple | Kind::Set));
    let fellows = collections
        .filter(|it| it.children.iter().any(|it| !is_new(it.text())))
        .flat_map(|it| &it.children);
    let fellows = fellows
        .filter(|it| is_new(it.text()) && it.is_one_line() && site.has_names_of(it))
        .map(|it| (it.code(), 0.8));
    for (item, score) in shortlist(scored.chain(fellows), 12) {
        let likelihood = score * factor(elements.is_empty(), 1.5);
        out.replace(slot, with(elements.len(), &item), 2, likelihood);
        let likelihood = 0.3 * score * factor(node.kind == Kind::Set, 0.0);
        out.replace(slot, with(0, &item), 2, likelihood);
    }
}

/// One more class for `isinstance` or `except`.
fn widen_classes(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let usual = if node.role == Role::Caught {
        library::EXCEPTIONS
    } else {
        "tuple list str float int bytes set dict bool"
    };
    let tested = slot
        .parent
        .and_then(|call| call.arguments().first())
        .map_or("", Expression::text);
    let seen = site
        .sightings
        .seen_classes(tested)
        .filter(|it| site.has_name(it))
        .map(|it| (it, 1.0));
    let related = node
        .walk()
        .flat_map(|it| library::alternatives(it.text()))
        .filter(|it| Type::named(it).is_some())
        .map(|it| (it, 0.7));
    let classes = site
        .components
        .of(Origin::Function)
        .filter(|it| it.text().starts_with(char::is_uppercase));
    let named = match node.role {
        Role::Caught => classes::exceptions(site, &site.hints.raised),
        _ => classes::tested(site),
    };
    let choices = seen
        .chain(related)
        .chain(usual.split(' ').map(|it| (it, 0.5)))
        .chain(classes.map(|it| (it.text(), 0.6 * it.nearness)))
        .chain(
            named
                .iter()
                .filter(|it| !it.0.text.contains(','))
                .map(|it| (&*it.0.text, it.1)),
        );
    for (class, score) in shortlist(
        choices.filter(|(class, _)| node.walk().all(|it| it.text() != *class)),
        32,
    ) {
        let code = match node.kind {
            Kind::Tuple => node.inserting(&node.children, node.children.len(), class),
            _ => Code::tuple(&[&node.code(), &Code::atom(class)]),
        };
        out.replace(slot, code, 2, score);
    }
}
