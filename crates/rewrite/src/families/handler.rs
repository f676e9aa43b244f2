//! A `try` around a statement, and what to do when it fails.

use super::early_exit::exits;
use super::prelude::*;
use crate::context::classes;

inventory::submit!(Family::new("handler", &[Rule::Statement(390, propose)]));

/// What each kind of expression commonly raises.
const RISKS: [(Kind, &str); 4] = [
    (Kind::Subscript, "KeyError IndexError"),
    (Kind::Call, "ValueError TypeError"),
    (Kind::Attribute, "AttributeError"),
    (Kind::Binary, "TypeError ZeroDivisionError"),
];
const CLASSES: usize = 10;

fn propose(site: &Site, out: &mut Drafts) {
    let statement = site.statement;
    let has = |kind| statement.nodes().any(|it| it.kind == kind);
    let usual = RISKS
        .iter()
        .filter(|it| has(it.0))
        .flat_map(|it| it.1.split(' '));
    let mut classes = Vec::from_iter(usual.map(|it| (Code::atom(it), 0.3)));
    if classes.is_empty() || !statement.kind.is_simple() || statement.kind == StatementKind::Raise {
        return;
    }
    classes.extend(classes::exceptions(site, &site.hints.raised));
    let mut actions = exits(site);
    match statement.assignment() {
        Some((target, value)) if statement.kind == StatementKind::Assign => {
            let blanks = site
                .type_of(value)
                .blanks()
                .chain(["None"])
                .map(|it| (site.literal(it), 0.7));
            let inputs = site
                .components
                .variables()
                .filter(|it| value.walk().any(|part| part.text() == it.text()));
            let values = blanks
                .chain(inputs.map(|it| it.scored(0.5)))
                .filter(|it| it.0.text != target.text());
            actions.extend(
                values.map(|(it, score)| (format!("{} = {}", target.text(), it.text), score)),
            );
            actions.extend(site.has_value(target).then(|| ("pass".into(), 1.0)));
        }
        _ => actions.push(("pass".into(), 1.0)),
    }
    for (class, score) in shortlist(classes, CLASSES) {
        for (action, fit) in &actions {
            let clause = format!("except {}:", class.text);
            out.enclose("try:", [&clause, action], 3, 0.6 * score * fit);
        }
    }
}
