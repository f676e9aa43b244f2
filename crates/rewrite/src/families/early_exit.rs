//! A new way out: `if not items: return []`, `continue`, a missing `return`.

use super::prelude::*;
use crate::context::classes;

inventory::submit!(
    Family::new("early_exit", &[Rule::Addition(350, propose)]).combining_components()
);

const CONDITIONS: usize = 60;

fn propose(site: &Site, out: &mut Drafts) {
    let exits = exits(site);
    if site.side == Side::After {
        let is_functions_end = site
            .statement
            .parent
            .is_some_and(|it| site.module.statements[it].kind.is_definition());
        for (exit, score) in &exits {
            let likelihood = score * if is_functions_end { 0.8 } else { 0.5 };
            out.add(exit.clone(), 2, likelihood);
        }
        for (value, score) in nearest(site.components.variables(), 6) {
            let likelihood = 0.8
                * score
                * factor(!is_functions_end, 0.2)
                * factor(!site.scope().is_function, 0.0);
            out.add(format!("return {}", value.text()), 2, likelihood);
        }
    }
    // Special cases are set aside at the start of a block. After a loop's last statement, only
    // `break` and `return` can matter.
    let is_first = site.previous().is_none_or(|it| it.kind.is_inert());
    let place = match site.side {
        Side::Before => factor(!is_first, 0.5),
        Side::After if site.statement.enclosing_loop.is_some() => 0.2,
        Side::After => return,
    };
    for (condition, likelihood) in site
        .conditions
        .iter()
        .take(CONDITIONS)
        .flat_map(|it| it.ways(false))
    {
        for (exit, score) in &exits {
            let likelihood = place
                * likelihood
                * score
                * factor(site.side == Side::After && exit == "continue", 0.0);
            out.add_if(condition, exit, 3, likelihood);
        }
    }
}

pub(super) fn exits(site: &Site) -> Vec<(String, f32)> {
    let mut all = Vec::new();
    if site.statement.enclosing_loop.is_some() {
        all.extend([("continue".to_owned(), 1.0), ("break".to_owned(), 0.7)]);
    }
    if site.scope().is_function {
        let values = site.returned_values();
        if values.is_empty() {
            all.push(("return".to_owned(), 1.0));
        }
        for (value, score) in values {
            all.push((format!("return {}", value.text), score));
        }
    }
    let mut classes = classes::exceptions(site, &site.hints.expected);
    classes.truncate(3);
    classes.extend(
        [("ValueError", 0.3), ("TypeError", 0.1)].map(|(it, score)| (Code::atom(it), score)),
    );
    // A test's pattern is a message too, unless it has an escape.
    let message = site.hints.messages.iter().find(|it| !it.contains('\\'));
    for (class, score) in classes {
        let is_expected = site
            .hints
            .expected
            .iter()
            .any(|it| class.text.ends_with(it));
        let error = match message.filter(|_| is_expected) {
            Some(message) => class.call(&[&Code::atom(message)]),
            None => class,
        };
        all.push((format!("raise {}", error.text), score));
    }
    shortlist(all, 14)
}
