//! A new assignment: `previous = node`, `count += 1`, `memo[n] = steps`.

use regraft_core::patch::Side;
use regraft_core::source::StatementKind;
use regraft_core::syntax::{Binding, Expression, Kind, Role};

use crate::context::names::similarity;
use crate::context::types::*;
use crate::context::{Component, Origin, Site, best, factor, shortlist};
use crate::drafts::Drafts;
use crate::family::{Family, Rule};

inventory::submit!(
    Family::new(
        "assignment",
        &[
            Rule::Addition(320, propose),
            Rule::Addition(330, super::normalisation::propose)
        ]
    )
    .combining_components()
);

fn propose(site: &Site, out: &mut Drafts) {
    let variables = site.components.variables().filter(|it| {
        it.text() != "self" && !is_next_assigned(site, it) && site.is_read_later(it.text())
    });
    for (target, need) in best(variables, 10, |it| need(site, it)) {
        assign(site, target, need, out);
        update(site, target, need, out);
    }
    for table in site
        .components
        .variables()
        .filter(|it| it.kind.may_be(DICT))
        .take(4)
    {
        change_entries(site, table, out);
    }
    if site.has_name("self") {
        for parameter in site.scope().signature() {
            let name = &parameter.name;
            let likelihood = if site.is_read(name) { 0.03 } else { 1.0 };
            out.add(format!("self.{name} = {name}"), 2, likelihood);
        }
    }
    initialise_fields(site, out);
    // What the statement uses, and nothing defines.
    for name in site
        .slots
        .iter()
        .map(|it| it.node)
        .filter(|it| it.kind == Kind::Name && it.role != Role::Target)
    {
        if !site.has_name(name.text()) {
            for blank in site.type_of(name).blanks().chain(["None", "0"]) {
                let text = format!("{} = {}", name.text(), site.literal(blank).text);
                out.add(text, 2, 0.5);
            }
        }
    }
}

/// The attributes that the class reads and its constructor does not set.
fn initialise_fields(site: &Site, out: &mut Drafts) {
    if site.scope().name != "__init__" {
        return;
    }
    let is_set = |field: &str| {
        site.nearby()
            .any(|(it, _)| it.roots.iter().any(|root| root.text() == field))
    };
    for field in site
        .components
        .of(Origin::Field)
        .filter(|it| !is_set(it.text()))
    {
        if site.is_read(field.text()) {
            let kind = field.kind.known_or(BOOL.or(INT));
            for blank in kind.blanks().chain(["None"]) {
                let text = format!("{} = {}", field.text(), site.literal(blank).text);
                out.add(text, 2, 0.6);
            }
        }
    }
}

/// Whether the statement that would follow overwrites it at once.
fn is_next_assigned(site: &Site, variable: &Component) -> bool {
    let is_it = |node: &Expression| node.text() == variable.text();
    site.side == Side::Before
        && site.statement.kind == StatementKind::Assign
        && site
            .statement
            .assignment()
            .is_some_and(|(target, value)| is_it(target) && !value.walk().any(is_it))
}

/// How likely a variable is to lack an assignment here.
fn need(site: &Site, variable: &Component) -> f32 {
    let nearness = variable.nearness.min(1.0);
    let (Some(repeated), Some(Binding::Variable(first))) =
        (site.statement.enclosing_loop, site.binding(variable.text()))
    else {
        return 0.5 * nearness;
    };
    // It is given a starting value before the loop, and never another.
    let is_stuck = first < repeated && site.uses(variable.text()).is_some_and(|it| it.writes == 1);
    if is_stuck {
        0.6 + 0.6 * nearness
    } else {
        0.5 * nearness
    }
}

fn assign(site: &Site, target: &Component, need: f32, out: &mut Drafts) {
    let wanted = target.kind.known_or(UNKNOWN);
    let values = site
        .components
        .values_and_constants()
        .filter(|it| it.text() != target.text());
    let scored = best(values, 10, |it| {
        it.kind.chance(wanted) * it.nearness * (1.0 + similarity(target.text(), it.text()))
    });
    for (value, score) in scored {
        let text = format!("{} = {}", target.text(), value.text());
        out.add(text, 2 + value.extra_cost(), 0.5 * need * score);
    }
    for blank in target
        .kind
        .blanks()
        .chain(Some("None").filter(|_| target.kind.may_be(NONE)))
    {
        let text = format!("{} = {}", target.text(), site.literal(blank).text);
        out.add(text, 2, 0.3 * need);
    }
    // The next link of a chain.
    if target.kind.may_be(OBJECT)
        && target.origin == Origin::Local
        && site.statement.enclosing_loop.is_some()
    {
        let members = site
            .members(target.text(), "")
            .into_iter()
            .filter(|(_, it)| !it.is_method);
        for (name, score) in shortlist(members.map(|(name, it)| (name, it.likelihood)), 5) {
            let text = format!("{0} = {0}.{name}", target.text());
            out.add(text, 2, 0.5 * need * score);
        }
    }
}

fn update(site: &Site, target: &Component, need: f32, out: &mut Drafts) {
    let (name, number) = (target.text(), target.kind.chance(NUMBER));
    out.add(format!("{name} += 1"), 2, 0.9 * need * number);
    out.add(format!("{name} -= 1"), 2, 0.5 * need * number);
    let others = site.components.values().filter(|it| it.text() != name);
    for (other, score) in best(others, 5, |it| it.nearness * it.kind.chance(target.kind)) {
        let (value, cost) = (other.text(), 2 + other.extra_cost());
        let likelihood = 0.3 * need * score * target.kind.chance(NUMBER.or(SEQUENCE));
        out.add(format!("{name} += {value}"), cost, likelihood);
        let text = format!("{name} -= {value}");
        out.add(text, cost, 0.2 * need * score * number);
        for function in ["max", "min"] {
            let text = format!("{name} = {function}({name}, {value})");
            out.add(text, 3, 0.3 * need * score * number);
        }
    }
}

/// `memo[n] = steps` and `del memo[n]`.
fn change_entries(site: &Site, table: &Component, out: &mut Drafts) {
    let is_filled = site.uses(table.text()).is_none_or(|it| it.writes > 1);
    let need = table.kind.chance(DICT) * table.nearness * factor(is_filled, 0.3);
    let others = site
        .components
        .values()
        .filter(|it| it.text() != table.text());
    let is_key = |it: &Component| site.is_key_of(it.text(), table.text());
    let near = best(others, 5, |it| it.nearness * factor(is_key(it), 3.0));
    for (key, score) in &near {
        let entry = table.code.index(key.text()).text;
        out.add(format!("del {entry}"), 2, 0.08 * need * score);
        for (value, fit) in near.iter().filter(|(it, _)| it.text() != key.text()) {
            let text = format!("{entry} = {}", value.text());
            out.add(text, 3, 0.5 * need * score * fit);
        }
    }
}
