//! A conditional expression around a value, and a filter for a comprehension.

use regraft_core::text::words;

use super::prelude::*;

inventory::submit!(Family::new("conditional", &[Rule::Slot(240, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if node.kind == Kind::Comprehension {
        filter(site, slot, out);
    }
    let is_whole = matches!(
        node.role,
        Role::Value | Role::Argument | Role::Iterable | Role::Element
    );
    if !slot.is_value() || !is_whole || node.kind == Kind::Conditional {
        return;
    }
    let is_root = slot.parent.is_none();
    let code = node.code();
    // A test of what the value is made of comes first.
    let is_about_it = |test: &Code| {
        words(&test.text).any(|word| {
            word != "self"
                && node
                    .walk()
                    .any(|it| it.kind != Kind::None && it.name() == word)
        })
    };
    let tests = best(site.conditions.iter(), if is_root { 16 } else { 4 }, |it| {
        it.likelihood * factor(!is_about_it(&it.usual), 0.35)
    });
    for (otherwise, fit) in alternatives(site, slot, if is_root { 12 } else { 4 }) {
        for (test, score) in &tests {
            let likelihood = score * fit * factor(!is_root, 0.3) * factor(node.is_literal(), 0.3);
            out.replace(slot, code.provided(&test.usual, &otherwise), 3, likelihood);
            let code = code.provided(&test.unusual, &otherwise);
            out.replace(slot, code, 3, 0.1 * likelihood);
        }
    }
}

/// The values for the other branch.
fn alternatives(site: &Site, slot: &Slot, count: usize) -> Vec<(Code, f32)> {
    let node = slot.node;
    let kind = slot.kind.known_or(UNKNOWN);
    let mut all = vec![(Code::atom("None"), 0.6)];
    all.extend(kind.blanks().map(|blank| (site.literal(blank), 0.9)));
    let others = site.components.other_than(node.text());
    all.extend(others.map(|it| it.scored(0.5 * it.nearness * it.kind.chance(kind))));
    // The same function of another variable: `len(rows[0])` or else `len(header)`.
    if let (Kind::Call, [argument]) = (node.kind, node.arguments()) {
        let wanted = if node.name() == "len" {
            SIZED
        } else {
            site.type_of(argument)
        };
        for other in site.components.variables() {
            if !argument.text().contains(other.text()) {
                let code = node.replacing(&[(argument, &other.code)]);
                all.push((code, 0.8 * other.nearness * other.kind.chance(wanted)));
            }
        }
    } else if slot.kind == INT {
        all.push((node.code().minus(), 0.15));
    }
    shortlist(all, count)
}

fn filter(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let Some(last) = node.children.last().filter(|it| it.role == Role::Iterable) else {
        return;
    };
    let variables = node.inner_names();
    for (test, likelihood) in site.conditions.iter().flat_map(|it| it.ways(true)) {
        if words(&test.text).any(|word| variables.contains(&word)) {
            let clause = format!(" if {}", test.within(Precedence::Or));
            let code = node.edited([(last.outer.end..last.outer.end, clause)]);
            out.replace(slot, code, 2, likelihood);
        }
    }
}
