//! Rewrites that change, add or remove an operator.

use super::drafts::Drafts;
use crate::expression::{COMPARISONS, Expression, Kind, Node};
use crate::model::Want;
use crate::sites::{Shape, Slot, stored};
use crate::types::{LONG, Type};

/// Operators that are mistaken for each other, and how readily.
const CONFUSIONS: [(&[&str], f32); 14] = [
    (&["<", "<="], 1.0),
    (&[">", ">="], 1.0),
    (&["&&", "||"], 0.9),
    (&["==", "!="], 0.6),
    (&["+", "-"], 0.7),
    (&["<<", ">>"], 0.6),
    (&["&", "|", "^"], 0.5),
    (&["*", "/", "%"], 0.4),
    (&["&", "&&"], 0.3),
    (&["|", "||"], 0.3),
    (&COMPARISONS, 0.3),
    (&["", "+", "-"], 0.3),
    (&["", "|"], 0.3),
    (&["+", "-", "*", "/", "%", ""], 0.15),
];
/// How many values are tried as a further operand.
const MOST_OPERANDS: usize = 8;

pub(super) fn propose(slot: &Slot, out: &mut Drafts) {
    let node = &slot.node;
    match (node.kind, &node.children[..]) {
        (Kind::Binary(operator), [left, right]) if operator != "," => {
            binary(slot, left, operator, right, out)
        }
        (Kind::Assignment(operator) | Kind::Step(operator), _) => assignment(slot, operator, out),
        (Kind::Unary(operator), [operand]) => {
            out.replace(slot, operand.bare().clone(), ("negation", 1, 0.6));
            if operator != "-" {
                let other = if operator == "!" { "~" } else { "!" };
                out.replace(
                    slot,
                    operand
                        .ty
                        .is_integer()
                        .then(|| Expression::unary(other, operand)),
                    ("operator", 1, 0.1),
                );
            }
        }
        (Kind::Cast, [operand]) if operand.ty.is_number() && node.ty.is_number() => {
            out.replace(slot, operand.bare().clone(), ("unwrap", 1, 0.2));
        }
        (Kind::Conditional, [test, one, other]) => {
            let text = format!("{} ? {} : {}", test.text, other.text, one.text);
            let swapped = Expression::new(
                node.kind,
                node.ty,
                &text,
                node.precedence,
                &[test, other, one],
            );
            out.replace(slot, swapped, ("swap", 1, 0.4));
        }
        (Kind::Call(_), arguments) => {
            // No prototype checks what `scanf` is given.
            if node
                .text
                .split('(')
                .next()
                .is_some_and(|it| it.contains("scanf"))
            {
                let values = Vec::from_iter(
                    arguments
                        .iter()
                        .filter(|it| it.is_place() && it.ty.is_number()),
                );
                let mut text = node.text.to_string();
                values
                    .iter()
                    .rev()
                    .for_each(|it| text.insert(it.span.start - node.span.start, '&'));
                out.add(
                    node.span.clone(),
                    &text,
                    Some(slot),
                    None,
                    ("operator", 1, 1.0),
                );
            }
            for pair in arguments
                .windows(2)
                .filter(|it| it[0].ty == it[1].ty && it[0].kind != Kind::Text)
            {
                let between = &out.context.source[pair[0].span.end..pair[1].span.start];
                let text = [&*pair[1].text, between, &pair[0].text].concat();
                out.add(
                    pair[0].span.start..pair[1].span.end,
                    &text,
                    Some(slot),
                    None,
                    ("swap", 1, 0.4),
                );
            }
        }
        _ => {}
    }
    let is_negated = slot
        .parent
        .as_ref()
        .is_some_and(|it| it.kind == Kind::Unary("!"));
    match slot.want {
        Want::Truth if !is_negated && !node.is_truth() => {
            out.replace(slot, Expression::unary("!", node), ("negation", 1, 0.5))
        }
        Want::Truth if matches!(node.kind, Kind::Binary("&&" | "||")) => {
            out.replace(slot, Expression::unary("!", node), ("negation", 1, 0.1))
        }
        Want::Nothing | Want::Object | Want::Truth => {}
        _ if node.ty.is_number() && !node.is_truth() => extend(slot, out),
        _ => {}
    }
}

fn others(operator: &str) -> impl Iterator<Item = (&'static str, f32)> {
    let groups = CONFUSIONS
        .into_iter()
        .filter(move |it| it.0.contains(&operator));
    groups.flat_map(move |(all, likelihood)| {
        all.iter()
            .filter(move |it| **it != operator)
            .map(move |it| (*it, likelihood))
    })
}

fn binary(slot: &Slot, left: &Node, operator: &'static str, right: &Node, out: &mut Drafts) {
    let between = &out.context.source[left.span.end..right.span.start];
    let is_pointer = slot.node.ty.pointee().is_some();
    let keeps_type =
        |it: &Node| slot.want == Want::Truth || it.ty.pointee().is_some() == is_pointer;
    for (other, likelihood) in others(operator) {
        let new = Expression::spaced(left, other, right, &between.replacen(operator, other, 1));
        // A pointer is never less than null.
        let is_order =
            other.contains(['<', '>']) && left.ty.pointee().is_some() && right.is_constant();
        out.replace(
            slot,
            new.filter(|it| keeps_type(it) && !is_order),
            ("operator", 1, likelihood),
        );
    }
    if operator == "==" && slot.want == Want::Nothing && left.is_place() {
        out.add(
            left.span.end..right.span.start,
            &between.replacen("==", "=", 1),
            Some(slot),
            None,
            ("operator", 1, 1.0),
        );
    }
    if let (Kind::Binary(inner), [_, middle]) = (left.kind, &left.children[..])
        && [inner, operator].iter().all(|it| COMPARISONS.contains(it))
    {
        // C does not chain comparisons.
        let new = Expression::binary(middle, operator, right)
            .and_then(|it| Expression::binary(left, "&&", &it));
        out.replace(slot, new, ("grouping", 1, 1.0));
    }
    if !COMPARISONS.contains(&operator) {
        for (kept, dropped) in [(left, right), (right, left)] {
            let family = if dropped.value() == Some(1) {
                ("off_by_one", 1, 0.7)
            } else {
                ("simplify", 1, 0.35)
            };
            out.replace(slot, Some(kept.bare().clone()).filter(keeps_type), family);
        }
    }
    if matches!(operator, "-" | "/" | "%" | "<<" | ">>") {
        out.replace(
            slot,
            Expression::spaced(right, operator, left, between).filter(keeps_type),
            ("swap", 1, 0.35),
        );
    }
    // The other grouping of three operands.
    if let (Kind::Binary(inner), [first, second]) = (left.bare().kind, &left.bare().children[..]) {
        let new = Expression::binary(second, operator, right)
            .and_then(|it| Expression::binary(first, inner, &it));
        out.replace(
            slot,
            new.filter(keeps_type),
            (
                "grouping",
                1,
                if inner == operator && inner != "-" && inner != "/" {
                    0.0
                } else {
                    0.3
                },
            ),
        );
    }
    if let (Kind::Binary(inner), [first, second]) = (right.bare().kind, &right.bare().children[..])
    {
        let new = Expression::binary(left, operator, first)
            .and_then(|it| Expression::binary(&it, inner, second));
        out.replace(slot, new.filter(keeps_type), ("grouping", 1, 0.3));
    }
    // The result is cut to an integer, or overflows.
    let wider = match (operator, slot.node.ty) {
        ("/", ty) if ty.is_integer() && slot.node.converted.is_floating() => Type::Double,
        ("*" | "<<" | "+", Type::Integer { bytes: 4, .. })
            if slot.node.converted.promoted() != slot.node.ty =>
        {
            LONG
        }
        _ => return,
    };
    out.replace(
        slot,
        Expression::spaced(&Expression::cast(wider, left), operator, right, between),
        ("wrap", 1, 0.8),
    );
}

fn assignment(slot: &Slot, operator: &'static str, out: &mut Drafts) {
    let (node, sites) = (&slot.node, out.context.sites);
    let site = slot
        .site
        .filter(|&it| matches!(sites.sites[it].shape, Shape::Store { .. }));
    let is_step = node.children.len() == 1;
    let span = match &node.children[..] {
        [target, value] => target.span.end..value.span.start,
        _ => node.span.clone(),
    };
    let (written, target) = (&out.context.source[span.clone()], &node.children[0]);
    let spelling = |it: &str| [it, if is_step { it } else { "=" }].concat();
    for (other, likelihood) in others(operator).filter(|it| !is_step || matches!(it.0, "+" | "-")) {
        if let Some(value) = stored(node, Some(other)).filter(|it| it.ty.fit(target.ty) > 0.0) {
            let hosted = out.host(site, &value, Want::Value(target.ty));
            let text = written.replacen(&spelling(operator), &spelling(other), 1);
            let share = if operator.is_empty() { 0.5 } else { 1.0 };
            out.add(
                span.clone(),
                &text,
                Some(slot),
                hosted,
                ("operator", 1, share * likelihood),
            );
        }
    }
    if operator.is_empty() && slot.want == Want::Truth {
        out.add(
            span,
            &written.replacen('=', "==", 1),
            Some(slot),
            None,
            ("operator", 1, 1.0),
        );
    }
}

/// A number with one more operation.
fn extend(slot: &Slot, out: &mut Drafts) {
    let node = &slot.node;
    if matches!(node.kind, Kind::Constant(_)) && !node.text.starts_with(char::is_alphabetic) {
        return;
    }
    let is_term = slot
        .parent
        .as_ref()
        .is_some_and(|it| matches!(it.kind, Kind::Binary("+" | "-")));
    let has_offset =
        matches!(node.kind, Kind::Binary("+" | "-")) && node.children[1].value().is_some();
    let share = if is_term || has_offset { 0.1 } else { 1.0 };
    for operator in ["+", "-"] {
        let likelihood = share * if node.ty.is_integer() { 0.4 } else { 0.1 };
        out.replace(
            slot,
            Expression::binary(node, operator, &Expression::integer(1)),
            ("off_by_one", 1, likelihood),
        );
    }
    if !node.ty.is_unsigned() && node.kind != Kind::Unary("-") {
        out.replace(slot, Expression::unary("-", node), ("negation", 1, 0.08));
    }
    let ingredients = &out.context.ingredients[slot.root];
    let two = (Expression::integer(2), 1.0);
    let values = ingredients
        .values
        .iter()
        .filter(|it| it.0.ty.is_number())
        .take(MOST_OPERANDS);
    let constants = ingredients
        .constants
        .iter()
        .filter(|it| it.0.value().is_none_or(|it| it > 2))
        .take(2);
    for (operand, near) in values.chain(constants).chain([&two]) {
        for (operator, likelihood) in [("+", 0.2), ("-", 0.2), ("*", 0.12), ("/", 0.1), ("%", 0.08)]
        {
            if operand.text != node.text || matches!(operator, "*") {
                let likelihood = share * likelihood * near * node.ty.fit(operand.ty);
                out.replace(
                    slot,
                    Expression::binary(node, operator, operand),
                    ("operand", 2, likelihood),
                );
            }
        }
    }
}
