//! A variable, or an expression that is used nearby, in place of another.

use super::prelude::*;

inventory::submit! {
    Family::new("variable", &[Rule::Slot(20, propose), Rule::Statement(270, propose_throughout)])
}

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let is_assigned = node.role == Role::Target
        && matches!(
            site.statement.kind,
            StatementKind::Assign | StatementKind::Augmented | StatementKind::OtherSimple
        )
        && slot.inner_names.is_empty()
        && node.kind != Kind::Tuple;
    if !slot.is_data && !is_assigned {
        return;
    }
    let (cost, likelihood, count) = match node.kind {
        _ if node.is_variable() => (1, 1.0, 24),
        _ if node.is_literal() => (1, 0.6, 14),
        Kind::Attribute => (1, 0.5, 10),
        _ if is_assigned => (1, 0.4, 10),
        _ => (2, 0.7, 8),
    };
    let has_no_value = node.kind == Kind::Name && !site.has_name(node.text());
    let is_undefined = has_no_value && !is_assigned && !slot.inner_names.contains(&node.text());
    // What reads it later would find no value.
    let defines = has_no_value && is_assigned && site.is_read(node.text());
    let others = site.components.values_but(node.text());
    let others = others.filter(|it| !is_assigned || is_assignable(it));
    let scored = best(others, count, |it| {
        score(slot, it)
            * factor(is_assigned, 0.6)
            * factor(defines, 0.1)
            * factor(is_undefined, 2.0)
    });
    for (other, score) in scored {
        out.replace(
            slot,
            other.code.clone(),
            cost.max(
                1 + other.extra_cost() * u32::from(node.kind == Kind::Name || node.is_literal()),
            ),
            likelihood * score,
        );
    }
    if node.kind == Kind::Name && is_assigned && site.has_name("self") {
        let field = Code::atom("self").dot(node.text());
        let is_unread = !site.is_read(node.text());
        out.replace(slot, field, 1, if is_unread { 1.0 } else { 0.05 });
    }
}

/// Every use of one variable in the statement, where there are several.
fn propose_throughout(site: &Site, out: &mut Drafts) {
    for whole in site.slots.iter().filter(|it| it.parent.is_none()) {
        for slot in site.variables_in(whole) {
            let uses: Vec<&Expression> = whole
                .node
                .walk()
                .filter(|it| it.text() == slot.node.text())
                .collect();
            if uses.len() < 2 || uses[0].span != slot.node.span {
                continue;
            }
            for (other, score) in best(site.components.variables(), 6, |it| score(slot, it)) {
                let changes = Vec::from_iter(uses.iter().map(|&node| (node, &other.code)));
                out.replace(whole, whole.node.replacing(&changes), 2, score);
            }
        }
    }
}

fn is_assignable(component: &Component) -> bool {
    match component.origin {
        Origin::Phrase => {
            component.text().ends_with(']')
                || component
                    .text()
                    .split('.')
                    .all(|it| it.chars().all(char::is_alphanumeric))
        }
        origin => origin != Origin::Global,
    }
}

fn score(slot: &Slot, other: &Component) -> f32 {
    let node = slot.node;
    let own = if node.is_literal() {
        0.0
    } else {
        similarity(node.text(), other.text())
    };
    // A better match for the parameter than the present argument is a strong sign.
    let gain = similarity(slot.recipient, other.text()) - similarity(slot.recipient, node.name());
    let is_recipient = other.text() == slot.recipient && slot.parent.is_none();
    let alike = own * own + 1.5 * gain.max(0.0) * factor(is_recipient, 0.0);
    // `a - a` and `a < a` are seldom meant.
    let is_sibling =
        (slot.parent.iter().flat_map(|it| &it.children)).any(|it| it.text() == other.text());
    let contains_it =
        other.origin == Origin::Phrase && slot.parent.is_some_and(|it| it.text() == other.text());
    slot.fit(other.kind)
        * (0.6 * other.nearness + 0.7 * alike)
        * factor(is_sibling, 0.3)
        * factor(contains_it, 0.1)
}
