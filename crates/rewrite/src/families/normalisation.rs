//! A new assignment that puts a variable in order: `x = abs(x)`, `if x is None: x = []`.

use std::collections::BTreeSet;

use regraft_core::text::has_word;

use super::converters::converters;
use super::prelude::*;

/// In these, `_` is the variable.
const CONVERSIONS: [(Type, &str); 10] = [
    (NUMBER, "abs(_)"),
    (FLOAT, "int(_)"),
    (OBJECT, "str(_)"),
    (TEXT, "_.strip()"),
    (TEXT, "_.lower()"),
    (ITERATOR.or(LIST), "list(_)"),
    (LIST, "sorted(_)"),
    (DICT, "dict(_)"),
    (SET, "set(_)"),
    (SEQUENCE, "_[1:]"),
];

/// A type, a test for a value of it, and what such a value becomes.
const CORRECTIONS: [(Type, &str, &str); 6] = [
    (NUMBER, "_ < 0", "0"),
    (BYTES, "isinstance(_, bytes)", "_.decode()"),
    (STR, "isinstance(_, str)", "_.encode()"),
    (STR, "isinstance(_, str)", "[_]"),
    (LIST, "not isinstance(_, list)", "[_]"),
    (TUPLE, "isinstance(_, tuple)", "list(_)"),
];

pub(super) fn propose(site: &Site, out: &mut Drafts) {
    let variables = site.components.variables_but("self");
    let variables = variables.filter(|it| site.is_read_later(it.text()));
    // What comes from outside is the likeliest to be in the wrong form.
    let is_given = |it: &Component| site.binding(it.text()) == Some(Binding::Parameter);
    for (variable, need) in best(variables, 5, |it| it.nearness * factor(!is_given(it), 0.4)) {
        convert(site, variable, need, out);
        supply_default(site, variable, out);
        correct(site, variable, need, out);
    }
}

fn convert(site: &Site, variable: &Component, need: f32, out: &mut Drafts) {
    let name = variable.text();
    for (kind, conversion) in CONVERSIONS {
        let fit = variable.kind.chance(kind);
        let text = format!("{name} = {}", conversion.replace('_', name));
        out.add(text, 3, 0.6 * need * fit * fit);
    }
    for (callee, score) in converters(site, name, variable.kind).into_iter().take(6) {
        out.add(format!("{name} = {}({name})", callee.text), 3, need * score);
    }
    let is_mixed = BTreeSet::from_iter(site.sightings.seen_classes(name)).len() > 1;
    for (kind, test, value) in CORRECTIONS {
        let [test, value] = [test, value].map(|it| it.replace('_', name));
        let likelihood = 0.15 * need * variable.kind.chance(kind) * factor(is_mixed, 5.0);
        out.add(format!("if {test}:\n\t{name} = {value}"), 3, likelihood);
    }
    // A position that counts from the end.
    let as_sequence = |it: &Component| it.nearness * it.kind.chance(SEQUENCE);
    for (sequence, score) in best(site.components.values(), 2, as_sequence) {
        let statement = format!("{name} += {}", sequence.code.passed_to("len").text);
        let likelihood = 0.2 * need * score * variable.kind.chance(INT);
        out.add_if(&variable.code.with("<", "0"), &statement, 3, likelihood);
    }
}

/// Any test of the variable, and a constant or a conversion for when it holds.
fn correct(site: &Site, variable: &Component, need: f32, out: &mut Drafts) {
    let name = variable.text();
    let blanks = variable
        .kind
        .blanks()
        .chain(["None"])
        .map(|it| (site.literal(it), 0.6));
    let others = site
        .components
        .other_than(name)
        .map(|it| it.scored(0.6 * it.nearness * it.kind.chance(variable.kind)));
    let conversions = ["str", "list", "tuple", "int"].map(|it| (variable.code.passed_to(it), 0.3));
    let converted = converters(site, name, variable.kind)
        .into_iter()
        .map(|(it, score)| (it.call(&[&variable.code]), score));
    let values = shortlist(blanks.chain(others).chain(conversions).chain(converted), 10);
    let tests = site
        .conditions
        .iter()
        .filter(|it| has_word(&it.usual.text, name));
    for (test, likelihood) in tests.take(8).flat_map(|it| it.ways(false)) {
        for (value, score) in &values {
            out.add_if(
                test,
                &format!("{name} = {}", value.text),
                3,
                0.5 * need * likelihood * score,
            );
        }
    }
}

fn supply_default(site: &Site, variable: &Component, out: &mut Drafts) {
    let name = variable.text();
    if variable.kind.may_be(NONE) {
        let wanted = variable.kind.known_or(INT.or(STR).or(LIST).or(DICT));
        let blanks = wanted.blanks().map(|blank| (site.literal(blank), 0.9));
        let others = site.components.values_but(name).map(|it| {
            it.scored(it.kind.chance(wanted) * (0.4 * it.nearness + similarity(name, it.text())))
        });
        for (default, score) in shortlist(blanks.chain(others), 6) {
            let statement = format!("{name} = {}", default.text);
            let likelihood = variable.nearness * score;
            out.add_if(&variable.code.with("is", "None"), &statement, 3, likelihood);
        }
    }
}
