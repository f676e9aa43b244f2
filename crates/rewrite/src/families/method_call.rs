//! A new call of a method: `visited.add(node)`, `self.flush()`.

use super::prelude::*;
use crate::context::library::METHODS;

inventory::submit!(
    Family::new("method_call", &[Rule::Addition(340, propose)]).combining_components()
);

fn propose(site: &Site, out: &mut Drafts) {
    let collections = best(site.components.values(), 6, |it| {
        let is_dead =
            !site.is_read_later(it.text()) && site.binding(it.text()) != Some(Binding::Parameter);
        // It is made, and nothing is ever put into it.
        let is_never_filled = site.uses(it.text()).is_some_and(|uses| uses.writes == 1);
        it.nearness.min(1.0)
            * it.kind.chance(MUTABLE)
            * factor(is_never_filled, 1.8)
            * factor(is_dead, 0.05)
    });
    for (receiver, need) in collections {
        change_collection(site, receiver, need, out);
    }
    let objects = site.components.variables_but("self");
    let objects = objects.map(|it| (it.text(), it.nearness * it.kind.chance(OBJECT)));
    let own = site.has_name("self").then_some(("self", 1.0));
    for (receiver, need) in shortlist(own.into_iter().chain(objects), 4) {
        call_own_methods(site, receiver, need, out);
    }
    if let Some(class) = site.class_scope()
        && site.previous().is_none_or(|it| it.roots.is_empty())
    {
        let scope = site.scope();
        let named = scope.signature().iter().map(|it| &it.name);
        let parameters = Vec::from_iter(named.chain(&scope.variadics).map(String::as_str));
        let has_base = !class.bases.is_empty();
        let likelihood = factor(!has_base, 0.0) * if scope.name == "__init__" { 0.6 } else { 0.05 };
        out.add(format!("super().{}()", scope.name), 2, likelihood);
        let text = format!("super().{}({})", scope.name, parameters.join(", "));
        out.add(text, 2, likelihood);
    }
}

fn change_collection(site: &Site, receiver: &Component, need: f32, out: &mut Drafts) {
    let items = site.components.values_but("self");
    let items = items.filter(|it| !it.text().contains(receiver.text()));
    let items = best(items, 8, |it| {
        it.nearness
            * factor(site.is_key_of(it.text(), receiver.text()), 2.0)
            * factor(it.extra_cost() > 0, 0.7)
    });
    for methods in METHODS
        .iter()
        .filter(|it| it.result == NONE || it.names.starts_with("pop"))
    {
        let fit = receiver.kind.chance(methods.receiver);
        for (rank, name) in methods.names.split(' ').enumerate() {
            let method = receiver.code.dot(name);
            let likelihood = need * fit * fit / (1 + 2 * rank) as f32;
            if methods.take(0) {
                let likelihood = likelihood * if name == "clear" { 0.12 } else { 0.3 };
                out.add(method.call(&[]).text, 2, likelihood);
            }
            for (item, score) in items.iter().filter(|_| methods.take(1)) {
                let suits = match name {
                    "extend" | "extendleft" | "update" => item.kind.chance(COLLECTION),
                    "pop" | "appendleft" => 0.15,
                    _ => factor(item.kind == receiver.kind, 0.3),
                };
                let likelihood = 0.6 * likelihood * suits * score;
                out.add(method.call(&[&item.code]).text, 2, likelihood);
            }
        }
    }
}

fn call_own_methods(site: &Site, receiver: &str, need: f32, out: &mut Drafts) {
    let members = site.members(receiver, "").into_iter();
    let methods = members.filter(|&(name, it)| it.is_method && name != site.scope().name);
    // A method that is called for its effect elsewhere, or never, is the kind that gets forgotten.
    let scored = methods.map(|(name, it)| {
        let mut calls = site.calls_of(name).peekable();
        let is_for_effect = (calls.peek().is_none()
            && site.function(name).is_some_and(|it| !it.gives_value))
            || calls.any(|it| it.role == Role::Discarded);
        (name, it.likelihood * factor(!is_for_effect, 0.1))
    });
    for (name, score) in shortlist(scored, 12) {
        let method = Code::atom(receiver).dot(name);
        let likelihood = 0.5 * need * score * site.takes(name, 0);
        out.add(method.call(&[]).text, 2, likelihood);
        let parameter = site.parameters_of(name).first().map_or("", |it| &it.name);
        let values = site.components.variables_but(receiver);
        for (value, fit) in best(values, 3, |it| {
            0.3 * it.nearness + similarity(parameter, it.text())
        }) {
            let likelihood = 0.4 * need * score * fit * site.takes(name, 1);
            out.add(method.call(&[&value.code]).text, 2, likelihood);
        }
    }
}
