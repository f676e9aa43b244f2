//! A new assignment: `previous = node`, `count += 1`, `memo[n] = steps`.

use super::prelude::*;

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
    let variables = site.components.variables_but("self");
    let variables =
        variables.filter(|it| !is_next_assigned(site, it) && site.is_read_later(it.text()));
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
    for node in site.slots.iter().map(|it| it.node) {
        if node.kind == Kind::Name && node.role != Role::Target && !site.has_name(node.text()) {
            let blanks = site.type_of(node).blanks().chain(["None", "0"]);
            assign_blanks(site, node.text(), blanks, 0.5, out);
        }
    }
}

fn assign_blanks(
    site: &Site,
    target: &str,
    blanks: impl Iterator<Item = &'static str>,
    likelihood: f32,
    out: &mut Drafts,
) {
    for blank in blanks.map(|it| site.literal(it).text) {
        out.add(format!("{target} = {blank}"), 2, likelihood);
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
    for field in site.components.of(Origin::Field) {
        if !is_set(field.text()) && site.is_read(field.text()) {
            let blanks = field.kind.known_or(BOOL.or(INT)).blanks().chain(["None"]);
            assign_blanks(site, field.text(), blanks, 0.6, out);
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
    // It is given a starting value before the loop, and never another.
    let is_stuck = matches!(
        (site.statement.enclosing_loop, site.binding(variable.text())),
        (Some(repeated), Some(Binding::Variable(first))) if first < repeated
    ) && site.uses(variable.text()).is_some_and(|it| it.writes == 1);
    if is_stuck {
        0.6 + 0.6 * nearness
    } else {
        0.5 * nearness
    }
}

fn assign(site: &Site, target: &Component, need: f32, out: &mut Drafts) {
    let wanted = target.kind.known_or(UNKNOWN);
    let values = site.components.other_than(target.text());
    let scored = best(values, 10, |it| {
        it.kind.chance(wanted) * it.nearness * (1.0 + similarity(target.text(), it.text()))
    });
    for (value, score) in scored {
        let text = format!("{} = {}", target.text(), value.text());
        out.add(text, 2 + value.extra_cost(), 0.5 * need * score);
    }
    let none = target.kind.may_be(NONE).then_some("None");
    let blanks = target.kind.blanks().chain(none);
    assign_blanks(site, target.text(), blanks, 0.3 * need, out);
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
    let others = site.components.values_but(name);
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
    let others = site.components.values_but(table.text());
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
