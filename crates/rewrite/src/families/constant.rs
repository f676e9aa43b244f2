//! Another literal, or a literal in place of an expression.

use super::prelude::*;

inventory::submit! {
    Family::new("constant", &[Rule::Slot(30, propose), Rule::Slot(40, super::strings::propose)])
}

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if !slot.is_data || matches!(node.role, Role::Receiver | Role::Container) && !node.is_literal()
    {
        return;
    }
    if node.kind == Kind::Bool {
        let is_true = node.text() == "True";
        let code = Code::atom(if is_true { "False" } else { "True" });
        out.replace(slot, code, 1, 1.0);
    }
    if slot.usage == Usage::Truth {
        // A constant condition only switches code off or on, but `while True` is an idiom.
        if slot.parent.is_none() && site.statement.kind.is_loop() {
            out.replace(slot, Code::atom("True"), 2, 0.2);
        }
        return;
    }
    let (cost, likelihood, count) = match node.kind {
        _ if node.is_literal() => (1, 0.7, 12),
        _ if node.is_variable() => (1, 0.2, 6),
        _ => (2, 0.15, 4),
    };
    let constants = site.components.constants_but(node.text());
    for (constant, score) in best(constants, count, |it| slot.fit(it.kind) * it.nearness) {
        out.replace(slot, constant.code.clone(), cost, likelihood * score);
    }
    for blank in slot.kind.blanks() {
        out.replace(slot, site.literal(blank), cost, 0.5 * likelihood);
    }
    if node.is_literal() && node.role == Role::Value {
        out.replace(slot, Code::atom("None"), 1, 0.25);
        match node.text() {
            "0" => out.replace(slot, Code::atom("False"), 1, 0.1),
            "1" => out.replace(slot, Code::atom("True"), 1, 0.1),
            _ => {}
        }
        let is_blank = node.kind == Kind::None
            || slot
                .kind
                .blanks()
                .any(|it| site.literal(it).text == node.text());
        for blank in ["0", "''", "[]", "{}", "()", "set()", "False"] {
            out.replace(slot, site.literal(blank), 1, 0.15 * factor(!is_blank, 0.1));
        }
    }
    if node.kind == Kind::Number {
        propose_numbers(site, slot, out);
    }
}

fn propose_numbers(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    if let Some(value) = node.integer() {
        let tenth = if value % 10 == 0 { value / 10 } else { value };
        for (other, likelihood) in [
            (value + 2, 0.15),
            (value - 2, 0.1),
            (value * 2, 0.15),
            (value / 2, 0.12),
            (value * 10, 0.08),
            (tenth, 0.1),
        ] {
            out.replace(slot, Code::atom(other.to_string()), 1, likelihood);
        }
        out.replace(slot, Code::atom(format!("{value}.0")), 1, 0.04);
    } else if let Ok(value) = node.text().parse::<f64>() {
        for other in [value * 10.0, value / 10.0, value * 2.0, value / 2.0] {
            // Rounding drops the noise of binary fractions.
            let rounded = format!("{other:.12e}").parse().unwrap_or(other);
            out.replace(slot, Code::atom(format!("{rounded:?}")), 1, 0.15);
        }
        out.replace(slot, Code::atom(format!("{}", value.trunc())), 1, 0.15);
    }
    // The starting value of a minimum or a maximum.
    if slot.parent.is_none() && site.statement.assignment().is_some() {
        for infinity in ["float('inf')", "float('-inf')"] {
            out.replace(slot, site.literal(infinity), 2, 0.2);
        }
    }
}
