//! A copy in place of an alias: `xs` to `list(xs)`, `d.copy()` or `copy.deepcopy(d)`.

use super::prelude::*;

inventory::submit!(Family::new("copy", &[Rule::Slot(190, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let is_kept = matches!(
        node.role,
        Role::Value | Role::Argument | Role::Element | Role::Iterable
    );
    // The project's own function may hand out what it keeps.
    let is_lent = node.kind == Kind::Call && site.function(node.name()).is_some();
    if !slot.is_value() || !(node.is_place() || is_lent) || !is_kept {
        return;
    }
    let is_changed = site.uses(node.text()).is_some_and(|uses| uses.writes > 1);
    let is_only_read = library::lists("len isinstance sorted sum min max", slot.parent_name());
    let (code, place) = (
        node.code(),
        0.6 * factor(is_lent, 0.4) * factor(is_changed, 1.6) * factor(is_only_read, 0.0),
    );
    let chance = |kind| place * slot.kind.chance(kind);
    out.replace(slot, code.method("copy", &[]), 2, chance(MUTABLE));
    out.replace(slot, code.index(":"), 2, 0.8 * chance(LIST));
    for (kind, constructor) in [(LIST, "list"), (DICT, "dict"), (SET, "set")] {
        let likelihood = chance(kind) * slot.kind.chance(kind);
        out.replace(slot, code.passed_to(constructor), 2, likelihood);
    }
    let is_imported = |copier: &&str| {
        site.binding(copier.split('.').next().unwrap_or(copier)) == Some(Binding::Import)
    };
    let copiers = ["deepcopy", "copy.deepcopy", "copy.copy", "copy"];
    for copier in copiers.into_iter().filter(is_imported) {
        let likelihood = 0.7 * chance(MUTABLE.or(OBJECT));
        out.replace(slot, code.passed_to(copier), 2, likelihood);
    }
}
