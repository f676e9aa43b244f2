//! The schemas that need a new condition: tighten, loosen, replace and guard.

use regraft_core::text::is_in_word;

use super::prelude::*;
use crate::candidate::Schema;

inventory::submit!(
    Family::new("tighten", &[Rule::Slot(210, tighten)])
        .combining_components()
        .with_schema(Schema::Tighten)
);
inventory::submit!(
    Family::new("loosen", &[Rule::Slot(220, loosen)])
        .combining_components()
        .with_schema(Schema::Loosen)
);
inventory::submit!(Family::new("comparison", &[Rule::Slot(230, replace)]).combining_components());
inventory::submit!(Family::new("guard", &[Rule::Statement(300, guard)]).combining_components());

/// A condition within a larger expression gets only the likeliest so many.
const FOR_INNER_CONDITIONS: usize = 40;

fn tighten(site: &Site, slot: &Slot, out: &mut Drafts) {
    join(site, slot, "and", out);
}

fn loosen(site: &Site, slot: &Slot, out: &mut Drafts) {
    join(site, slot, "or", out);
}

fn join(site: &Site, slot: &Slot, operator: &str, out: &mut Drafts) {
    if !slot.is_condition() || slot.node.is_literal() {
        return;
    }
    let old = slot.node.code();
    for (clause, likelihood) in choices(site, slot, operator == "and") {
        let code = match protects(clause, slot.node) {
            true => clause.infix(operator, &old),
            false => old.infix(operator, clause),
        };
        let likelihood = 0.8 * likelihood * factor(*clause == old, 0.0);
        out.replace(slot, code, 2, likelihood);
    }
}

/// Whether a clause must come first, because it tests what the condition takes for granted.
fn protects(clause: &Code, condition: &Expression) -> bool {
    let is_tested = |node: &Expression| {
        let mut ends = clause
            .text
            .match_indices(node.text())
            .map(|(start, it)| (start, start + it.len()));
        ends.any(|(start, end)| {
            !clause.text[..start].ends_with(is_in_word)
                && !clause.text[end..].starts_with(|next| is_in_word(next) || ".[".contains(next))
        })
    };
    let can_fail = |node: &&Expression| match node.kind {
        Kind::Attribute | Kind::Subscript | Kind::Call | Kind::Binary => true,
        Kind::Compare => {
            !matches!(node.symbol(), "==" | "!=" | "is" | "is not")
                && !clause.text.contains(['<', '>', '='])
        }
        _ => false,
    };
    let mut risks = condition.walk().filter(can_fail);
    risks.any(|node| {
        node.children
            .iter()
            .any(|part| !part.is_literal() && is_tested(part))
    })
}

fn replace(site: &Site, slot: &Slot, out: &mut Drafts) {
    if slot.is_condition() {
        // A literal has no behaviour to lose.
        let (cost, share) = match slot.node.is_literal() {
            true => (2, 0.7 * factor(site.statement.assignment().is_some(), 0.4)),
            false => (3, 0.35),
        };
        for (condition, likelihood) in choices(site, slot, true) {
            // A bare variable is not a truth value, and is another family's business.
            let is_bare =
                condition.precedence == Precedence::Atom && !condition.text.ends_with(')');
            let likelihood = share * likelihood * factor(is_bare, 0.0);
            out.replace(slot, condition.clone(), cost, likelihood);
        }
    }
}

fn guard(site: &Site, out: &mut Drafts) {
    let statement = site.statement;
    // A variable that is first assigned here would be left without a value.
    let defines = statement
        .roots
        .iter()
        .flat_map(Expression::assigned)
        .any(|name| !site.has_name(name));
    let share = match statement.kind {
        StatementKind::Pass => 0.0,
        // Tightening does the same.
        StatementKind::If if !statement.has_else => 0.0,
        StatementKind::Assign if defines => 0.05,
        kind if kind.is_simple() => 0.6,
        _ => 0.25,
    };
    for (condition, likelihood) in site.conditions.iter().flat_map(|it| it.ways(true)) {
        out.guard(condition, 2, share * likelihood);
    }
}

fn choices<'a>(
    site: &'a Site,
    slot: &Slot,
    wants_usual: bool,
) -> impl Iterator<Item = (&'a Code, f32)> {
    let is_main = slot.parent.is_none() || slot.node.role == Role::Test;
    let count = if is_main {
        usize::MAX
    } else {
        FOR_INNER_CONDITIONS
    };
    let ways = site
        .conditions
        .iter()
        .take(count)
        .flat_map(move |it| it.ways(wants_usual));
    ways.map(move |(code, likelihood)| (code, likelihood * factor(!is_main, 0.3)))
}
