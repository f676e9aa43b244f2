//! `not` or a minus sign, added or removed.

use super::prelude::*;

inventory::submit!(Family::new("negation", &[Rule::Slot(60, propose)]));

fn propose(_: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let is_negated = slot.parent.is_some_and(|it| it.kind == Kind::Unary);
    if !slot.is_data || is_negated || node.kind == Kind::Bool {
        return;
    }
    if node.kind == Kind::Unary {
        out.replace(slot, node.children[0].code(), 1, 0.9);
    } else if let Some(positive) = node
        .text()
        .strip_prefix('-')
        .filter(|_| node.kind == Kind::Number)
    {
        out.replace(slot, Code::atom(positive), 1, 0.5);
    } else if slot.usage == Usage::Truth {
        let likelihood = 0.7 * factor(node.kind == Kind::Boolean, 0.5);
        out.replace(slot, negation(node), 1, likelihood);
    } else if !matches!(node.role, Role::Receiver | Role::Container | Role::Iterable)
        && node.text() != "0"
    {
        let is_clause = slot.parent.is_some_and(|it| it.kind == Kind::Boolean);
        let truth = slot
            .kind
            .chance(BOOL)
            .max(if is_clause { 0.5 } else { 0.0 });
        let likelihood = 0.6 * truth * truth * factor(!is_clause && node.role != Role::Value, 0.2);
        out.replace(slot, negation(node), 1, likelihood);
        out.replace(slot, node.code().minus(), 1, 0.2 * slot.kind.chance(NUMBER));
    }
}
