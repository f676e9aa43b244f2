//! Another operator: `a < b` to `a <= b`, `x = y` to `x += y`.

use super::prelude::*;

inventory::submit! {
    Family::new("operator", &[Rule::Slot(10, propose), Rule::Statement(260, propose_assignments)])
}

const COMPARISONS: [&str; 10] = [
    "<", "<=", ">", ">=", "==", "!=", "is", "is not", "in", "not in",
];
const ARITHMETIC: [&str; 12] = [
    "+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<<", ">>",
];

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let node = slot.node;
    for (symbol, operands) in node.symbols.iter().zip(node.children.windows(2)) {
        let (old, left, right) = (node.slice(symbol), &operands[0], &operands[1]);
        let with = |new| node.edited([(symbol.clone(), new)]);
        match node.kind {
            Kind::Compare => {
                for new in COMPARISONS {
                    let fit = fit_of_comparison(new, site.type_of(left), site.type_of(right));
                    let is_inverse = old.replace("not", "").trim() == new.replace("not", "").trim();
                    let likelihood = if is_inverse {
                        0.7
                    } else {
                        confusion(old, new) * fit
                    };
                    out.replace(slot, with(new), 1, likelihood);
                }
            }
            Kind::Boolean => {
                let new = if old == "or" { "and" } else { "or" };
                let [precedence, ..] = Precedence::of_infix(new);
                if node.symbols.len() == 1 {
                    out.replace(slot, Code::new(with(new).text, precedence), 1, 0.9);
                } else {
                    out.replace(slot, Code::new(with(new).text, Precedence::Or), 1, 0.9);
                    let all = node.edited(node.symbols.iter().map(|symbol| (symbol.clone(), new)));
                    out.replace(slot, Code::new(all.text, precedence), 2, 0.8);
                }
            }
            Kind::Binary => {
                for (new, likelihood) in arithmetic(site, left, old, right) {
                    let is_same_level = Precedence::of_infix(new)[0] == node.precedence;
                    let code = if is_same_level {
                        with(new)
                    } else {
                        left.code().infix(new, &right.code())
                    };
                    out.replace(slot, code, 1, likelihood);
                }
                if let Some(&(_, new)) = [("&", "and"), ("|", "or")].iter().find(|it| it.0 == old) {
                    out.replace(slot, left.code().infix(new, &right.code()), 1, 0.3);
                }
            }
            _ => {}
        }
    }
    propose_with_bound(slot, out);
}

/// A boundary is often wrong in its operator and its constant at once: `n == 0` for `n <= 1`.
fn propose_with_bound(slot: &Slot, out: &mut Drafts) {
    if let Some((left, "==" | "!=" | "<" | "<=" | ">" | ">=", right)) = slot.node.infix()
        && let Some(bound) = right.integer()
    {
        for operator in &COMPARISONS[..6] {
            for bound in [bound + 1, bound - 1] {
                let likelihood =
                    0.5 * confusion(slot.node.symbol(), operator) * factor(bound < 0, 0.3);
                let code = left.code().with(operator, &bound.to_string());
                out.replace(slot, code, 2, likelihood);
            }
        }
    }
}

fn propose_assignments(site: &Site, out: &mut Drafts) {
    let statement = site.statement;
    let (Some(span), Some((target, value))) = (&statement.operator, statement.assignment()) else {
        return;
    };
    let old = site.module.text(span).trim_end_matches('=');
    if statement.kind == StatementKind::Augmented {
        out.restate(span.clone(), "=".to_owned(), 1, 0.6);
        for (new, likelihood) in arithmetic(site, target, old, value) {
            out.restate(span.clone(), format!("{new}="), 1, likelihood);
        }
    } else if site.has_value(target) {
        for (new, likelihood) in [("+", 0.7), ("-", 0.3), ("*", 0.15), ("|", 0.2)] {
            let fit = site.type_of(value).chance(operands_of(new));
            out.restate(span.clone(), format!("{new}="), 1, likelihood * fit);
        }
    }
}

fn arithmetic(
    site: &Site,
    left: &Expression,
    old: &str,
    right: &Expression,
) -> [(&'static str, f32); 12] {
    let kinds = [left, right].map(|operand| site.type_of(operand));
    ARITHMETIC.map(|new| {
        let [left, right] = kinds.map(|it| it.chance(operands_of(new)));
        (new, confusion(old, new) * (2.0 * left.min(right)).min(1.0))
    })
}

fn operands_of(operator: &str) -> Type {
    match operator {
        "+" => NUMBER.or(SEQUENCE),
        "-" => NUMBER.or(SET),
        "&" | "|" | "^" => INT.or(BOOL).or(SET),
        _ => NUMBER,
    }
}

fn fit_of_comparison(operator: &str, left: Type, right: Type) -> f32 {
    match operator {
        "==" | "!=" => 1.0,
        "is" | "is not" if right.chance(NONE.or(BOOL).or(OBJECT).or(CALLABLE)) > 0.5 => 1.0,
        "is" | "is not" => 0.3 * right.chance(OBJECT),
        "in" | "not in" => right.chance(SIZED),
        _ if right == NONE => 0.0,
        _ => (2.0 * left.chance(NUMBER.or(SEQUENCE)).max(right.chance(NUMBER))).min(1.0),
    }
}

/// How often the operator `old` is written where `new` was meant.
fn confusion(old: &str, new: &str) -> f32 {
    let are = |group: &[&str]| group.contains(&old) && group.contains(&new);
    let is_bitwise = |operator| ARITHMETIC[7..].contains(&operator);
    if are(&["<", "<="]) || are(&[">", ">="]) || are(&["/", "//"]) {
        1.0
    } else if are(&["+", "-"])
        || are(&["==", "!="])
        || are(&["==", "is"])
        || are(&["!=", "is not"])
        || are(&["<<", ">>"])
    {
        0.8
    } else if are(&["&", "|", "^"])
        || are(&["==", "in"])
        || are(&["!=", "not in"])
        || are(&["==", "<=", ">="])
        || are(&["<", ">"])
        || are(&["<=", ">="])
    {
        0.6
    } else if are(&COMPARISONS[..6])
        || are(&["*", "/", "//", "%"])
        || are(&["*", "**"])
        || are(&["+", "*"])
        || are(&["^", "**"])
    {
        0.35
    } else if is_bitwise(new) && !is_bitwise(old) {
        0.015
    } else {
        0.1
    }
}
