//! Two arguments, operands, elements, branches or variables, exchanged.

use super::prelude::*;

inventory::submit!(Family::new(
    "swap",
    &[
        Rule::Slot(70, propose),
        Rule::Slot(80, propose_order_of_calls),
        Rule::Statement(280, propose_throughout)
    ]
));

/// In a longer list, only neighbours are exchanged.
const MAX_DISTANCE: usize = 4;

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let (parts, likelihood): (Vec<&Expression>, _) = match (node.kind, &node.children[..]) {
        (Kind::Call, [_, arguments @ ..]) => {
            let is_symmetric = matches!(node.name(), "min" | "max" | "isinstance");
            (
                arguments.iter().map(value_of).collect(),
                factor(is_symmetric, 0.05),
            )
        }
        (Kind::Tuple | Kind::List, elements) => (elements.iter().collect(), 0.8),
        (Kind::Binary | Kind::Compare, operands) => {
            let is_symmetric = match node.symbol() {
                "+" | "*" => slot.kind.chance(NUMBER) > 0.9,
                operator => matches!(operator, "==" | "!=" | "is" | "is not" | "&" | "|" | "^"),
            };
            // `b < a` means what `a > b` does, which is offered too.
            let is_mirrored = node.kind == Kind::Compare
                && node.symbol().contains(['<', '>'])
                && operands.len() == 2;
            (
                operands.iter().collect(),
                0.8 * factor(is_symmetric, 0.0) * factor(is_mirrored, 0.2),
            )
        }
        (Kind::Boolean, operands) => (operands.iter().collect(), 0.3),
        (Kind::Conditional, [then, _, otherwise]) => (vec![then, otherwise], 0.8),
        (Kind::Slice, [lower, upper, ..]) => (vec![lower, upper], 0.3),
        (Kind::Dict | Kind::Comprehension, [key, value, ..]) if key.role == Role::Key => {
            (vec![key, value], 0.3)
        }
        (Kind::Subscript, [row, column]) if row.kind == Kind::Subscript => {
            (vec![&row.children[1], column], 0.6)
        }
        _ => return,
    };
    for (index, &one) in parts.iter().enumerate() {
        for (distance, &other) in parts[index + 1..].iter().take(MAX_DISTANCE).enumerate() {
            let fit = 0.4 + 0.6 * site.type_of(one).chance(site.type_of(other));
            let fit =
                fit * (1.0 + gain_in_names(site, node, [index, index + 1 + distance])).max(0.15);
            let code = node.replacing(&[(one, &other.code()), (other, &one.code())]);
            out.replace(slot, code, 1, likelihood * fit / (1 + distance) as f32);
        }
    }
    // `a.f(b)` for `b.f(a)`.
    if let (Some(receiver), [argument]) = (node.receiver(), node.arguments())
        && !site.is_namespace(receiver)
    {
        let code = node.replacing(&[(receiver, &argument.code()), (argument, &receiver.code())]);
        let likelihood = 0.4 * site.type_of(argument).chance(site.type_of(receiver));
        out.replace(slot, code, 1, likelihood);
    }
}

/// How much better two arguments would match the names of each other's parameters, from -2 to 2.
fn gain_in_names(site: &Site, call: &Expression, positions: [usize; 2]) -> f32 {
    if call.kind != Kind::Call {
        return 0.0;
    }
    let arguments = positions.map(|it| &call.arguments()[it]);
    let [a, b] = arguments.map(|it| value_of(it).name());
    let [p, q] = [0, 1].map(|it| match arguments[it].kind {
        Kind::Keyword => arguments[it].name(),
        _ => site.parameter_for(call, positions[it]),
    });
    similarity(a, q) + similarity(b, p) - similarity(a, p) - similarity(b, q)
}

/// `f(g(x))` to `g(f(x))`, and `x.f().g()` to `x.g().f()`.
fn propose_order_of_calls(_: &Site, slot: &Slot, out: &mut Drafts) {
    let outer = slot.node;
    let inner = match outer.arguments() {
        [inner] if inner.arguments().len() == 1 => Some((inner, &inner.children[1])),
        _ => outer
            .receiver()
            .and_then(|inner| Some((inner, inner.receiver()?))),
    };
    if let Some((inner, operand)) = inner {
        let first = outer.replacing(&[(inner, &operand.code())]);
        out.replace(slot, inner.replacing(&[(operand, &first)]), 1, 0.2);
    }
}

fn value_of(argument: &Expression) -> &Expression {
    match argument.kind {
        Kind::Keyword => &argument.children[0],
        _ => argument,
    }
}

/// The sides of an assignment, and two variables wherever one expression has them.
fn propose_throughout(site: &Site, out: &mut Drafts) {
    let statement = site.statement;
    if let (StatementKind::Assign, Some((target, value))) = (statement.kind, statement.assignment())
        && value.is_place()
        && site.has_value(target)
    {
        let text = format!("{} = {}", value.text(), target.text());
        out.restate(statement.span.clone(), text, 1, 0.4);
    }
    for whole in site.slots.iter().filter(|it| it.parent.is_none()) {
        let uses = Vec::from_iter(site.variables_in(whole));
        let mut distinct = uses.clone();
        distinct.sort_by_key(|it| it.node.text());
        distinct.dedup_by_key(|it| it.node.text());
        for (index, one) in distinct.iter().enumerate().take(8) {
            for other in distinct.iter().take(8).skip(index + 1) {
                let names = [one, other].map(|it| it.node.text());
                let changes = Vec::from_iter(uses.iter().filter_map(|it| {
                    let position = names.iter().position(|&name| name == it.node.text())?;
                    Some((it.node.span.clone(), names[1 - position]))
                }));
                // Where a lambda binds `self`, that is a variable within the variable `self.x`.
                if !changes.is_sorted_by(|earlier, later| earlier.0.end <= later.0.start) {
                    continue;
                }
                let likelihood =
                    one.kind.chance(other.kind) * (0.5 + similarity(names[0], names[1]));
                out.replace(whole, whole.node.edited(changes), 2, likelihood);
            }
        }
    }
}
