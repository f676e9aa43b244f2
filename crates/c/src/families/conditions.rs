//! New clauses: joined to a condition, in its place, or as the guard of a statement.

use super::drafts::Drafts;
use crate::expression::{COMPARISONS, Expression, Kind, Node};
use crate::ingredients::{Ingredients, Near};
use crate::model::Want;
use crate::sites::{Shape, Slot};

/// The most clauses for a whole condition or a guard, and for a part of a condition.
const MOST_CLAUSES: usize = 500;
const MOST_IN_PART: usize = 40;
const MOST_COMPARED: usize = 12;

pub(super) fn propose(out: &mut Drafts) {
    let context = out.context;
    for (root, ingredients) in context.ingredients.iter().enumerate() {
        let slots = context
            .sites
            .slots
            .iter()
            .filter(|it| it.root == root && it.want == Want::Truth);
        let guard = context.sites.find(root, |it| matches!(it, Shape::Guard));
        let slots = Vec::from_iter(slots.filter(|it| it.site.is_some()));
        if slots.is_empty() && guard.is_none() {
            continue;
        }
        let clauses = clauses(ingredients);
        for slot in slots {
            let (most, share) = if slot.is_whole {
                (MOST_CLAUSES, 1.0)
            } else {
                (MOST_IN_PART, 0.3)
            };
            for (clause, near) in clauses.iter().take(most) {
                join(slot, clause, share * near, out);
            }
        }
        let span = &context.structure.statements()[context.number].span;
        for (clause, near) in clauses.iter().filter(|_| guard.is_some()) {
            if let Some(hosted) = out.host(guard, clause, Want::Truth) {
                out.add(
                    span.clone(),
                    &clause.text,
                    None,
                    Some(hosted),
                    ("guard", 2, 0.1 * near),
                );
            }
        }
    }
}

fn join(slot: &Slot, clause: &Node, near: f32, out: &mut Drafts) {
    let node = &slot.node;
    // The same operands again give a condition that is constant, or that one operator would.
    let is_repeated = |it: &Node| {
        it.is_truth()
            && it
                .children
                .iter()
                .map(|it| &it.text)
                .eq(clause.children.iter().map(|it| &it.text))
    };
    if node
        .nodes()
        .any(|it| it.text == clause.text || is_repeated(it))
    {
        return;
    }
    let is_related = clause
        .variables()
        .any(|own| node.variables().any(|it| it == own));
    let near = near * if is_related { 1.0 } else { 0.6 };
    let may_crash = node.nodes().any(|it| {
        it.is_opaque
            || it.is_place() && !it.children.is_empty()
            || matches!(it.kind, Kind::Binary("/" | "%"))
    });
    for (operator, family) in [("&&", "tighten"), ("||", "loosen")] {
        out.replace(
            slot,
            joined(node, operator, clause),
            (family, 2, 0.25 * near),
        );
        // Otherwise the order makes no difference.
        let Some(first) = joined(clause, operator, node).filter(|_| may_crash) else {
            continue;
        };
        let merit = (family, 2, near * if is_related { 0.24 } else { 0.1 });
        let before = out.context.sites.find(
            slot.root,
            |it| matches!(it, Shape::Before(own) if *own == operator),
        );
        match out.host(before.filter(|_| slot.is_whole), clause, Want::Truth) {
            Some(hosted) => out.put(slot, &first, Some(hosted), merit),
            None => out.replace(slot, first, merit),
        }
    }
    out.replace(slot, clause.clone(), ("comparison", 3, 0.15 * near));
}

/// Compilers warn of a conjunction in a disjunction, unless it has parentheses.
fn joined(left: &Node, operator: &str, right: &Node) -> Option<Node> {
    let [left, right] = [left, right].map(|it| match (it.kind, operator) {
        (Kind::Binary("&&"), "||") => Expression::new(
            Kind::Parentheses,
            it.ty,
            &format!("({})", it.text),
            u8::MAX,
            &[it],
        ),
        _ => it.clone(),
    });
    Expression::binary(&left, operator, &right)
}

/// The likeliest first.
fn clauses(
    Ingredients {
        values, constants, ..
    }: &Ingredients,
) -> Vec<Near> {
    let [zero, one, two] = [0, 1, 2].map(Expression::integer);
    let mut all = Vec::<(&Node, &str, &Node, f32)>::new();
    let (mut clauses, values) = (Vec::new(), &values[..values.len().min(2 * MOST_COMPARED)]);
    for (position, (value, near)) in values.iter().enumerate() {
        let is_number = value.ty.is_number();
        if !is_number && !matches!(value.ty, crate::types::Type::Array(_)) {
            clauses.extend([
                (value.clone(), *near),
                (Expression::unary("!", value), *near),
            ]);
        }
        if let Some(parity) =
            Expression::binary(value, "%", &two).filter(|_| position < MOST_COMPARED)
        {
            let tests = ["==", "!="].map(|it| Expression::binary(&parity, it, &zero));
            clauses.extend(tests.into_iter().flatten().map(|it| (it, 0.15 * near)));
        }
        let simple = [
            ("==", &zero, 1.0),
            ("!=", &zero, 1.0),
            (">", &zero, 0.9),
            ("==", &one, 0.6),
            ("!=", &one, 0.5),
            (">", &one, 0.5),
        ];
        let signed = [("<", &zero, 0.6), (">=", &zero, 0.6), ("<=", &zero, 0.4)];
        let tests = simple
            .into_iter()
            .chain(signed.into_iter().filter(|_| !value.ty.is_unsigned()));
        all.extend(
            tests
                .filter(|_| is_number)
                .map(|(operator, other, share)| (value, operator, other, share * near)),
        );
        let later = values
            .iter()
            .take(MOST_COMPARED)
            .skip(position + 1)
            .map(|it| (it, 0.7));
        let constants = constants
            .iter()
            .filter(|it| is_number && !matches!(it.0.value(), Some(0 | 1)));
        for ((other, its), share) in later.chain(constants.take(6).map(|it| (it, 0.4))) {
            let likelihood = share * near * its * value.ty.fit(other.ty);
            all.extend(
                COMPARISONS
                    .iter()
                    .filter(|_| likelihood > 0.0)
                    .map(|it| (value, *it, other, likelihood)),
            );
        }
    }
    all.sort_by(|one, other| other.3.total_cmp(&one.3));
    let likeliest = all.into_iter().take(MOST_CLAUSES);
    clauses.extend(likeliest.filter_map(|(left, operator, right, near)| {
        Some((Expression::binary(left, operator, right)?, near))
    }));
    clauses.sort_by(|one, other| other.1.total_cmp(&one.1));
    clauses.truncate(MOST_CLAUSES);
    clauses
}
