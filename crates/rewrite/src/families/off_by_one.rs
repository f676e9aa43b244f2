//! One more or one less: `n` to `n - 1`, `i + 1` to `i`, `3` to `4`.

use super::prelude::*;

inventory::submit!(Family::new("off_by_one", &[Rule::Slot(50, propose)]));

fn propose(_: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if !slot.is_value() {
        return;
    }
    if let Some(value) = node.integer() {
        out.replace(slot, Code::atom((value + 1).to_string()), 1, 0.8);
        out.replace(slot, Code::atom((value - 1).to_string()), 1, 0.7);
    } else if let Some(rest) = without_one(node) {
        out.replace(slot, rest.code(), 1, 0.9);
    } else if !node.is_literal() {
        let likelihood = slot.kind.chance(INT) * prominence(slot);
        out.replace(slot, node.code().with("+", "1"), 1, likelihood);
        out.replace(slot, node.code().with("-", "1"), 1, likelihood);
    }
}

/// Indices and bounds are where counting goes wrong.
fn prominence(slot: &Slot) -> f32 {
    match (slot.node.role, slot.parent) {
        (Role::Index | Role::Lower | Role::Upper, _) => 0.8,
        (Role::Receiver | Role::Container | Role::Iterable, _) => 0.0,
        (Role::Argument, Some(call)) if call.name() == "range" => 0.9,
        // The sum as a whole gets the same change.
        (Role::Operand, Some(sum)) if matches!(sum.symbol(), "+" | "-") => 0.03,
        (Role::Operand, Some(parent)) if parent.kind == Kind::Compare => 0.35,
        _ => 0.45,
    }
}

fn without_one(node: &Expression) -> Option<&Expression> {
    match node.infix()? {
        (rest, "+" | "-", one) if one.text() == "1" => Some(rest),
        (one, "+", rest) if one.text() == "1" => Some(rest),
        _ => None,
    }
}
