//! An operation reduced to an operand: `a and b` to `a`, `x[i]` to `x`.

use super::prelude::*;

inventory::submit!(Family::new("simplify", &[Rule::Slot(100, propose)]).dropping_operands());

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let mut keep = |part: &Expression, likelihood: f32| {
        let likelihood = likelihood * slot.fit(site.type_of(part)).max(0.15);
        out.replace(slot, part.code(), 1, likelihood);
    };
    match (node.kind, &node.children[..]) {
        (Kind::Boolean, clauses) => {
            for index in 0..clauses.len() {
                let code = match clauses {
                    [first, second] => [second, first][index].code(),
                    _ => node.without(clauses, index),
                };
                out.replace(slot, code, 1, 0.45);
            }
        }
        (Kind::Binary, [left, right]) => {
            keep(left, 0.5);
            keep(right, if right.is_literal() { 0.05 } else { 0.35 });
        }
        (Kind::Compare, [left, right]) if slot.usage == Usage::Truth && right.is_literal() => {
            keep(left, 0.3)
        }
        (Kind::Compare, [left, middle, right]) => {
            for (symbol, a, b) in [(0, left, middle), (1, middle, right)] {
                let code = a.code().infix(node.slice(&node.symbols[symbol]), &b.code());
                out.replace(slot, code, 1, 0.3);
            }
        }
        (Kind::Conditional, [then, _, otherwise]) => {
            [then, otherwise].into_iter().for_each(|it| keep(it, 0.4))
        }
        (Kind::Subscript, [container, index]) if index.kind == Kind::Slice => keep(container, 0.6),
        (Kind::Subscript, [container, index]) => {
            keep(container, 0.4);
            if !index.is_literal() && node.role != Role::Target {
                keep(index, 0.3);
            }
        }
        (Kind::Attribute, [receiver])
            if node.role != Role::Callee && !site.is_namespace(receiver) =>
        {
            keep(receiver, 0.5)
        }
        (Kind::Comprehension, parts) => {
            for pair in parts.windows(2).filter(|pair| pair[1].role == Role::Test) {
                let code = node.edited([(pair[0].outer.end..pair[1].outer.end, "")]);
                out.replace(slot, code, 1, 0.3);
            }
        }
        _ => {}
    }
}
