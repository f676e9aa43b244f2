//! An index or slice, added or changed: `xs` to `xs[1:]`, `xs[:i]` to `xs[i:]`.

use super::prelude::*;

inventory::submit!(Family::new("slice", &[Rule::Slot(180, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if node.kind == Kind::Slice {
        change_bounds(site, slot, out);
    } else if node.role == Role::Index && node.kind != Kind::Tuple {
        let likelihood = 0.25 * slot.kind.chance(INT);
        // What takes its place is no expression.
        let mut place = slot.clone();
        place.usage = Usage::Other;
        let code = Code::atom(format!("{}:", node.code().item()));
        out.replace(&place, code, 1, likelihood);
        let code = Code::atom(format!(":{}", node.code().item()));
        out.replace(&place, code, 1, likelihood);
    }
    if slot.is_data && !node.is_literal() && !matches!(node.kind, Kind::List | Kind::Tuple) {
        subscript(site, slot, out);
    }
}

fn positions<'a>(site: &'a Site) -> Vec<(&'a Component, f32)> {
    best(site.components.values(), 5, |it| {
        it.nearness * it.kind.chance(INT)
    })
}

fn subscript(site: &Site, slot: &Slot, out: &mut Drafts) {
    let (node, code) = (slot.node, slot.node.code());
    let place = factor(
        matches!(node.role, Role::Receiver | Role::Container | Role::Test),
        0.3,
    );
    let sequence = place * slot.kind.chance(SEQUENCE) * factor(!slot.kind.is_known(), 0.6);
    let item = factor(node.role == Role::Iterable, 0.3);
    for (index, likelihood) in [
        ("1:", 0.8),
        (":-1", 0.6),
        ("::-1", 0.5),
        ("0", 0.6 * item),
        ("-1", 0.4 * item),
        ("1", 0.2 * item),
        ("1:-1", 0.15),
    ] {
        out.replace(slot, code.index(index), 2, sequence * likelihood);
    }
    for (position, score) in positions(site)
        .into_iter()
        .filter(|(it, _)| it.text() != node.text())
    {
        let (bound, cost) = (position.code.item(), 2 + position.extra_cost());
        for (index, likelihood) in [
            (format!("{bound}:"), 0.5),
            (format!(":{bound}"), 0.5),
            (bound.to_string(), 0.5 * item),
        ] {
            let likelihood = sequence * likelihood * score;
            out.replace(slot, code.index(&index), cost, likelihood);
        }
    }
    let keys = site.components.iter().filter(|it| {
        matches!(it.origin, Origin::Local | Origin::Constant) && it.text() != node.text()
    });
    for (key, score) in nearest(keys, 5) {
        let mapping = slot.kind.chance(DICT) * factor(slot.kind.may_be(UNKNOWN), 0.1);
        let likelihood = 0.4 * place * mapping * score;
        out.replace(slot, code.index(key.text()), 2, likelihood);
    }
    // The index was used for the item.
    if slot.is_value() && node.kind == Kind::Name && node.role != Role::Index {
        let containers = site.components.variables_but(node.text());
        let containers = containers.filter(|it| it.kind.is_known());
        let scored = best(containers, 4, |it| {
            it.nearness
                * it.kind
                    .chance(DICT)
                    .max(it.kind.chance(SEQUENCE) * slot.kind.chance(INT))
        });
        for (container, score) in scored {
            let code = container.code.index(node.text());
            out.replace(slot, code, 2, 0.4 * place * score);
        }
    }
}

fn change_bounds(site: &Site, slot: &Slot, out: &mut Drafts) {
    let [lower, upper, step] = [Role::Lower, Role::Upper, Role::Step].map(|role| {
        let bound = slot.node.children.iter().find(|it| it.role == role);
        bound.map_or("", |it| it.slice(&it.outer))
    });
    let mut offer = |lower: &str, upper: &str, step: &str, cost, likelihood| {
        let colon = if step.is_empty() { "" } else { ":" };
        let code = Code::atom(format!("{lower}:{upper}{colon}{step}"));
        out.replace(slot, code, cost, likelihood);
    };
    offer(upper, lower, step, 1, 0.6);
    offer("", upper, step, 1, 0.3);
    offer(lower, "", step, 1, 0.3);
    offer(
        lower,
        upper,
        if step.is_empty() { "-1" } else { "" },
        1,
        0.1,
    );
    let positions = positions(site)
        .into_iter()
        .map(|(it, score)| (it.text(), 2, 0.6 * score));
    for (new, cost, likelihood) in [("1", 1, 0.25), ("-1", 1, 0.3)]
        .into_iter()
        .chain(positions)
    {
        if lower.is_empty() {
            offer(
                new,
                upper,
                step,
                cost,
                likelihood * factor(new == "-1", 0.1),
            );
        }
        if upper.is_empty() {
            offer(lower, new, step, cost, likelihood * factor(new == "1", 0.1));
        }
    }
    match (lower, upper) {
        ("1", "") => offer("", "-1", step, 1, 0.4),
        ("", "-1") => offer("1", "", step, 1, 0.4),
        ("", _) | (_, "") => {}
        // A length where an end was meant.
        _ => offer(lower, &format!("{lower} + {upper}"), step, 2, 0.8),
    }
    if let [only] = &slot.node.children[..] {
        out.replace(slot, only.code(), 1, 0.2);
    }
}
