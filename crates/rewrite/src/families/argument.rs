//! An argument added, removed, renamed or unpacked.

use super::prelude::*;
use crate::context::library::OPTIONAL_ARGUMENTS;

inventory::submit!(Family::new("argument", &[Rule::Slot(150, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let call = slot.node;
    if call.kind != Kind::Call {
        return;
    }
    let arguments = call.arguments();
    let is_wrong = site.takes(call.name(), arguments.len()) < 0.1;
    for (index, argument) in arguments.iter().enumerate() {
        let is_needed = library::is_builtin(call.name()) && arguments.len() == 1;
        let fit = site.takes(call.name(), arguments.len() - 1) * factor(is_needed, 0.0);
        let likelihood = 0.5 * fit * factor(is_wrong, 2.0);
        out.replace(slot, call.without(arguments, index), 1, likelihood);
        respell(site, slot, argument, out);
    }
    // A generator that borrowed the call's parentheses needs its own.
    if let [generator] = arguments
        && generator.precedence == Precedence::Generator
    {
        let extras = additions(site, call)
            .into_iter()
            .filter(|(position, ..)| *position > 0);
        for (_, text, likelihood) in extras {
            let code = call.children[0]
                .code()
                .call(&[&generator.code(), &Code::atom(text)]);
            out.replace(slot, code, 2, likelihood);
        }
        return;
    }
    for (position, text, likelihood) in additions(site, call) {
        let code = call.inserting(arguments, position, &text);
        out.replace(slot, code, 2, likelihood * factor(is_wrong, 3.0));
    }
}

fn respell(site: &Site, slot: &Slot, argument: &Expression, out: &mut Drafts) {
    let call = slot.node;
    let mut offer = |text: &str, likelihood| {
        out.replace(
            slot,
            call.edited([(argument.outer.clone(), text)]),
            1,
            likelihood,
        )
    };
    let parameters = site.parameters_of(call.name());
    match argument.kind {
        Kind::Starred => offer(argument.children[0].text(), 0.3),
        Kind::Keyword => {
            let value = argument.children[0].code();
            for Parameter { name, .. } in parameters {
                let alike = similarity(name, argument.name());
                offer(&format!("{name}={}", value.item()), 0.15 + 0.7 * alike);
            }
        }
        _ => {
            let (code, kind) = (argument.code(), site.type_of(argument));
            let fit = site.takes(call.name(), 2) * factor(library::is_builtin(call.name()), 0.2);
            offer(
                &format!("*{}", code.item()),
                0.15 * fit * kind.chance(COLLECTION),
            );
            offer(&format!("**{}", code.item()), 0.1 * fit * kind.chance(DICT));
            // It was given by position, and landed on the wrong parameter.
            let position = call
                .arguments()
                .iter()
                .take_while(|it| it.span != argument.span)
                .count();
            for parameter in parameters
                .iter()
                .skip(position + 1)
                .filter(|it| it.default.is_some())
            {
                offer(
                    &format!("{}={}", parameter.name, code.item()),
                    0.15 + 0.8 * similarity(&parameter.name, argument.name()),
                );
            }
        }
    }
}

/// Each new argument with its position and likelihood.
fn additions(site: &Site, call: &Expression) -> Vec<(usize, String, f32)> {
    let (name, arguments) = (call.name(), call.arguments());
    let is_named = |it: &Expression| it.kind == Kind::Keyword || it.text().starts_with("**");
    let positional = arguments.iter().take_while(|it| !is_named(it)).count();
    let end = arguments
        .iter()
        .take_while(|it| !it.text().starts_with("**"))
        .count();
    let keywords = || arguments.iter().filter(|it| it.kind == Kind::Keyword);
    let is_given = |keyword: &str| keywords().any(|it| it.name() == keyword);
    let mut all = Vec::new();

    for (index, parameter) in site.parameters_of(name).iter().enumerate() {
        if (index >= positional || parameter.is_keyword_only) && !is_given(&parameter.name) {
            let is_next = index == arguments.len()
                && parameter.default.is_none()
                && !parameter.is_keyword_only;
            let keyword = if is_next {
                String::new()
            } else {
                format!("{}=", parameter.name)
            };
            for (value, score) in values_for(site, parameter) {
                all.push((end, format!("{keyword}{}", value.code.item()), score));
            }
        }
    }
    let usual = (OPTIONAL_ARGUMENTS.iter()).filter(|(callees, _)| library::lists(callees, name));
    for text in usual.flat_map(|(_, optional)| optional.split(' ')) {
        if !text.starts_with("re.") || call.text().starts_with("re.") {
            let place = if text.contains('=') { end } else { positional };
            all.push((place, site.literal(text).text, 1.0));
        }
    }
    for other in site.calls_of(name).flat_map(Expression::arguments) {
        let is_new = other.kind == Kind::Keyword && !is_given(other.name());
        if is_new && other.is_one_line() && site.has_names_of(other) {
            all.push((end, other.text().to_owned(), 0.9));
        }
    }
    for variadic in site
        .scope()
        .variadics
        .iter()
        .filter(|_| !library::is_builtin(name))
    {
        let is_unread = site.uses(variadic.trim_start_matches('*')).is_none();
        let position = if variadic.starts_with("**") {
            arguments.len()
        } else {
            positional
        };
        all.push((
            position,
            variadic.clone(),
            if is_unread { 1.0 } else { 0.2 },
        ));
    }
    let is_fixed = library::is_builtin(name)
        && !library::lists(
            "range min max zip sum round int print getattr next enumerate",
            name,
        );
    let room = site.takes(name, arguments.len() + 1) * factor(is_fixed, 0.0);
    let unused = site
        .components
        .values_and_constants()
        .filter(|it| arguments.iter().all(|given| given.text() != it.text()));
    for (value, score) in nearest(unused, 10) {
        for position in positional.saturating_sub(3)..=positional {
            let likelihood = 0.35
                * room
                * score
                * factor(
                    position < positional,
                    if name == "range" { 1.0 } else { 0.3 },
                );
            all.push((position, value.code.item().into_owned(), likelihood));
        }
    }
    all
}

fn values_for<'a>(site: &'a Site, parameter: &Parameter) -> Vec<(&'a Component, f32)> {
    let default = parameter.default.as_ref();
    let wanted = default.map_or(UNKNOWN, |it| site.type_of(it).known_or(UNKNOWN));
    let given = default.map_or("", Expression::text);
    best(site.components.other_than(given), 5, |it| {
        let alike = similarity(&parameter.name, it.text());
        let is_flag = default.is_some_and(|default| default.kind == Kind::Bool)
            && it.origin == Origin::Constant;
        let share = if is_flag { 2.0 } else { 0.4 };
        it.kind.chance(wanted) * it.nearness * share + alike * alike * alike
    })
}
