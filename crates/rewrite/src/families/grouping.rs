//! Parentheses moved: `a + b / 2` to `(a + b) / 2`, `len(a - 1)` to `len(a) - 1`.

use super::prelude::*;

inventory::submit!(Family::new("grouping", &[Rule::Slot(90, propose)]));

fn propose(_: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    let mut offer = |code, likelihood| out.replace(slot, code, 1, likelihood);
    if let Some((left, outer, right)) = node.infix() {
        let regroups = |inner: &Expression| {
            inner.kind == node.kind
                && !(inner.symbol() == outer && matches!(outer, "+" | "*" | "and" | "or"))
        };
        if let Some((a, inner, b)) = left.infix().filter(|_| regroups(left)) {
            offer(
                a.code().infix(inner, &b.code().infix(outer, &right.code())),
                0.4,
            );
        }
        if let Some((a, inner, b)) = right.infix().filter(|_| regroups(right)) {
            offer(
                left.code().infix(outer, &a.code()).infix(inner, &b.code()),
                0.5,
            );
        }
        if let Some(operand) = left.negated() {
            offer(operand.code().infix(outer, &right.code()).not(), 0.3);
        }
        if let Some(inner) = enclosed(left).filter(|_| node.kind == Kind::Binary) {
            offer(
                left.replacing(&[(inner, &inner.code().infix(outer, &right.code()))]),
                0.15,
            );
        }
        // `a + (b if c else d)` to `a + b if c else d`.
        if let (Kind::Conditional, [then, test, otherwise]) = (right.kind, &right.children[..]) {
            offer(
                left.code()
                    .infix(outer, &then.code())
                    .provided(&test.code(), &otherwise.code()),
                0.2,
            );
        }
    }
    if let Some((a, operator, b)) = node
        .negated()
        .filter(|it| it.kind == Kind::Boolean)
        .and_then(Expression::infix)
    {
        offer(a.code().not().infix(operator, &b.code()), 0.3);
    }
    if let Some(inner) = enclosed(node).filter(|it| it.kind != Kind::Boolean)
        && let Some((a, operator, b)) = inner.infix()
    {
        offer(
            node.replacing(&[(inner, &a.code())])
                .infix(operator, &b.code()),
            0.2,
        );
    }
    if let (Kind::Conditional, [then, test, otherwise]) = (node.kind, &node.children[..]) {
        if let Some((a, operator, b)) = then.infix() {
            offer(
                a.code().infix(
                    operator,
                    &b.code().provided(&test.code(), &otherwise.code()),
                ),
                0.5,
            );
        }
        if let Some((a, operator, b)) = otherwise.infix() {
            offer(
                then.code()
                    .provided(&test.code(), &a.code())
                    .infix(operator, &b.code()),
                0.4,
            );
        }
    }
}

/// The lone argument of a call, or the index of a subscript.
fn enclosed(node: &Expression) -> Option<&Expression> {
    let (Kind::Call | Kind::Subscript, [_, inner]) = (node.kind, &node.children[..]) else {
        return None;
    };
    (!matches!(inner.kind, Kind::Keyword | Kind::Starred | Kind::Slice)).then_some(inner)
}
