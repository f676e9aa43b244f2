//! The functions of one argument that a value may need to pass through.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::context::library::MODULE_WRAPPERS;

/// The callees, other than built-in ones, for a value with this name and type.
pub(super) fn converters(site: &Site, name: &str, kind: Type) -> Vec<(Code, f32)> {
    let mut scores = BTreeMap::<String, f32>::new();
    let mut add = |callee: &str, score: f32| {
        let known = scores.entry(callee.to_owned()).or_default();
        *known = known.max(score);
    };
    let suits = |function: &str| {
        let function = site
            .function(function)
            .filter(|it| it.takes(1) && it.gives_value)?;
        Some(0.4 + similarity(&function.signature().first()?.name, name))
    };
    for function in site.components.of(Origin::Function) {
        let is_class = function.text().starts_with(char::is_uppercase);
        add(
            function.text(),
            function.nearness * suits(function.text()).unwrap_or(0.0) * factor(is_class, 0.3),
        );
    }
    for (method, member) in site.members("self", "") {
        add(
            &format!("self.{method}"),
            0.4 * member.likelihood * suits(method).unwrap_or(0.0),
        );
    }
    for (operand, callees) in MODULE_WRAPPERS {
        for (rank, callee) in callees.split(' ').enumerate() {
            let module = callee.split('.').next().unwrap_or(callee);
            if site.binding(module) == Some(Binding::Import) {
                add(
                    callee,
                    0.4 * kind.chance(operand) / (1.0 + rank as f32 / 4.0),
                );
            }
        }
    }
    // Those through which values pass elsewhere in the file, above all values of this name.
    let nearby = site.nearby().flat_map(|(statement, _)| statement.nodes());
    for call in nearby.chain(site.files[0].nodes_near(name)) {
        if let [argument] = call.arguments()
            && call.role != Role::Discarded
            && call
                .receiver()
                .is_none_or(|it| site.is_namespace(it.walk().last().unwrap_or(it)))
            && !library::is_builtin(call.children[0].text())
            && site.has_names_of(&call.children[0])
        {
            add(
                call.children[0].text(),
                0.2 + 0.5 * similarity(argument.name(), name),
            );
        }
    }
    shortlist(
        scores
            .into_iter()
            .map(|(it, score)| (Code::atom(it), score)),
        14,
    )
}
