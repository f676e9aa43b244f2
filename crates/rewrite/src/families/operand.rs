//! One more operand: `k` to `k - skipped`, `x` to `x ** 2`.

use super::prelude::*;

inventory::submit!(Family::new("operand", &[Rule::Slot(160, propose)]));

/// An operator, the type of its operands, and how often its right and its left one are missing.
const OPERATIONS: [(&str, Type, f32, f32); 10] = [
    ("+", NUMBER, 0.6, 0.0),
    ("-", NUMBER, 0.6, 0.15),
    ("*", NUMBER, 0.3, 0.0),
    ("/", NUMBER, 0.12, 0.0),
    ("//", NUMBER, 0.12, 0.0),
    ("%", INT, 0.15, 0.0),
    ("+", LIST.or(TUPLE), 0.6, 0.6),
    ("+", TEXT, 0.4, 0.4),
    ("|", SET, 0.5, 0.0),
    ("-", SET, 0.5, 0.0),
];

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if !slot.is_value() || matches!(node.role, Role::Receiver | Role::Container) {
        return;
    }
    let code = node.code();
    // Within a sum, adding to a term is the same as adding to the whole.
    let is_term = node.role == Role::Operand && matches!(slot.parent_symbol(), "+" | "-");
    for (operator, operands, on_right, on_left) in OPERATIONS {
        let fit = slot.kind.chance(operands)
            * factor(node.is_literal(), 0.1)
            * factor(is_term && matches!(operator, "+" | "-"), 0.1);
        let others = site.components.other_than(node.text());
        let others = others.filter(|it| !matches!(it.text(), "0" | "1" | "-1"));
        let scored = best(others, if fit > 0.1 { 8 } else { 0 }, |it| {
            it.nearness * it.kind.chance(operands) * factor(code.text.contains(it.text()), 0.5)
        });
        for (other, score) in scored {
            let cost = 2 + other.extra_cost();
            let new = code.infix(operator, &other.code);
            out.replace(slot, new, cost, on_right * fit * score);
            let code = other.code.infix(operator, &code);
            out.replace(slot, code, cost, on_left * fit * score);
        }
    }
    if node.is_literal() {
        return;
    }
    for (operator, likelihood) in [("*", 0.3), ("//", 0.2), ("**", 0.2), ("/", 0.1)] {
        let likelihood = likelihood * slot.kind.chance(NUMBER);
        out.replace(slot, code.with(operator, "2"), 2, likelihood);
    }
    let list = slot.kind.chance(LIST);
    for (item, score) in best(site.components.variables(), 4, |it| {
        it.nearness * factor(it.kind == LIST, 0.2)
    }) {
        let new = code.infix("+", &item.code.listed());
        out.replace(slot, new, 3, 0.6 * list * list * score);
        let code = item.code.listed().infix("+", &code);
        out.replace(slot, code, 3, 0.5 * list * list * score);
    }
}
