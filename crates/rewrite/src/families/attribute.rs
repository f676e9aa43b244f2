//! Another attribute, or one more: `node.left` to `node.right`, `node` to `node.value`.

use regraft_core::syntax::{Kind, Role};

use crate::code::Spelling;
use crate::context::names::similarity;
use crate::context::types::OBJECT;
use crate::context::{Site, Slot, factor, library, shortlist};
use crate::drafts::Drafts;
use crate::family::{Family, Rule};

inventory::submit!(Family::new("attribute", &[Rule::Slot(140, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if node.kind == Kind::Attribute && node.role != Role::Callee {
        let (receiver, old) = (node.children[0].text(), node.symbol());
        for name in library::alternatives(old).filter(|_| old.starts_with("__")) {
            out.replace(slot, node.edited([(node.symbols[0].clone(), name)]), 1, 0.5);
        }
        let members = site.members(receiver, old).into_iter();
        let scored = members
            .filter(|&(name, _)| name != old)
            .map(|(name, member)| {
                let alike = similarity(old, name);
                let fit = site
                    .type_of_text(&format!("{receiver}.{name}"))
                    .chance(slot.kind)
                    .max(0.05);
                (
                    (name, member.is_method),
                    member.likelihood * (0.5 * fit + alike * alike) * factor(member.is_method, 0.2),
                )
            });
        for ((name, is_method), score) in shortlist(scored, 16) {
            let code = node.edited([(node.symbols[0].clone(), name)]);
            let likelihood = score * factor(site.lacks(receiver, old), 2.0);
            match is_method && site.takes(name, 0) > 0.1 {
                true => out.replace(slot, code.call(&[]), 2, 3.0 * likelihood),
                false => out.replace(slot, code, 1, likelihood),
            }
        }
    }
    let is_object = slot.is_data || node.text() == "self";
    if is_object && !node.is_literal() && slot.kind.chance(OBJECT) > 0.1 {
        // In `a.b`, an attribute of `a` that is missing is likely if `a` has no `b`.
        let used = slot
            .parent
            .filter(|_| node.role == Role::Receiver)
            .map_or("", |it| it.symbol());
        let place = if used.is_empty() {
            0.3
        } else if site.lacks(node.text(), used) {
            0.8
        } else {
            0.05
        };
        let members = site.members(node.text(), "").into_iter();
        let takes_none = members.filter(|(name, it)| !it.is_method || site.takes(name, 0) > 0.1);
        let scored = takes_none.map(|(name, it)| {
            (
                (name, it.is_method),
                it.likelihood * factor(it.is_method, 0.7),
            )
        });
        for ((name, is_method), score) in shortlist(scored, 10) {
            match is_method {
                true => out.replace(slot, node.code().method(name, &[]), 2, place * score),
                false => out.replace(slot, node.code().dot(name), 1, place * score),
            }
        }
    }
}
