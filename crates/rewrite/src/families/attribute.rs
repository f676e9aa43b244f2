//! Another attribute, or one more: `node.left` to `node.right`, `node` to `node.value`.

use super::prelude::*;

inventory::submit!(Family::new("attribute", &[Rule::Slot(140, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if node.kind == Kind::Attribute && node.role != Role::Callee {
        let (receiver, old) = (node.children[0].text(), node.symbol());
        for name in library::alternatives(old).filter(|_| old.starts_with("__")) {
            out.replace(slot, node.edited([(node.symbols[0].clone(), name)]), 1, 0.5);
        }
        let members = site.members(receiver, old).into_iter();
        let others = members.filter(|&(name, _)| name != old);
        let scored = best(others, 16, |(name, member)| {
            let alike = similarity(old, name);
            let kind = site.type_of_text(&format!("{receiver}.{name}"));
            let fit = kind.chance(slot.kind).max(0.05);
            member.likelihood * (0.5 * fit + alike * alike) * factor(member.is_method, 0.2)
        });
        for ((name, member), score) in scored {
            let code = node.edited([(node.symbols[0].clone(), name)]);
            let likelihood = score * factor(site.lacks(receiver, old), 2.0);
            match member.is_method && site.takes(name, 0) > 0.1 {
                true => out.replace(slot, code.call(&[]), 2, 3.0 * likelihood),
                false => out.replace(slot, code, 1, likelihood),
            }
        }
    }
    let is_object = slot.is_data || node.text() == "self";
    if is_object && !node.is_literal() && slot.kind.chance(OBJECT) > 0.1 {
        // In `a.b`, an attribute of `a` that is missing is likely if `a` has no `b`.
        let place = match slot.parent_symbol() {
            used if used.is_empty() || node.role != Role::Receiver => 0.3,
            used if site.lacks(node.text(), used) => 0.8,
            _ => 0.05,
        };
        let members = site.members(node.text(), "").into_iter();
        let takes_none = members.filter(|(name, it)| !it.is_method || site.takes(name, 0) > 0.1);
        let scored = best(takes_none, 10, |(_, it)| {
            it.likelihood * factor(it.is_method, 0.7)
        });
        for ((name, member), score) in scored {
            match member.is_method {
                true => out.replace(slot, node.code().method(name, &[]), 2, place * score),
                false => out.replace(slot, node.code().dot(name), 1, place * score),
            }
        }
    }
}
