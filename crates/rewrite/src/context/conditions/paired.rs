//! Tests that relate two components.

use super::{Builder, PAIRED, SUBJECTS};
use crate::context::names::similarity;
use crate::context::types::*;
use crate::context::{Component, Origin, factor};
use crate::syntax::{Kind, Node};
use regraft_core::text::words;

/// Whether one is the other or a part of it, as in `xs` and `len(xs)`.
fn are_nested(one: &Component, other: &Component) -> bool {
    let holds = |whole: &Component, part: &Component| {
        let [whole, part] = [whole, part].map(|it| Vec::from_iter(words(it.text())));
        !part.is_empty() && whole.windows(part.len()).any(|run| run == part)
    };
    holds(one, other) || holds(other, one)
}

impl Builder<'_, '_> {
    pub(super) fn compare(&mut self, one: &Component, other: &Component) {
        if are_nested(one, other) {
            return;
        }
        let near = (one.nearness * other.nearness).min(1.0);
        let alike = 1.0 + similarity(one.text(), other.text());
        self.add_comparison(
            &one.code,
            "!=",
            &other.code,
            0.2 * near * alike * one.kind.chance(other.kind),
        );
        let ordered = one.kind.chance(NUMBER).min(other.kind.chance(NUMBER));
        for operator in ["<", "<="] {
            self.add_comparison(
                &one.code,
                operator,
                &other.code,
                0.2 * near * alike * ordered,
            );
        }
    }

    pub(super) fn test_bounds_and_membership(&mut self) {
        let site = self.site;
        // A subscript is evidence that its index belongs to its container.
        for (statement, distance) in site.nearby().filter(|(_, distance)| *distance <= 2) {
            for node in statement.nodes().filter(|it| it.kind == Kind::Subscript) {
                let [container, index] = [0, 1].map(|child| &node.children[child]);
                let is_known =
                    |part: &Node| site.components.iter().any(|it| it.text() == part.text());
                if is_known(container) && is_known(index) {
                    let (near, kind) = (factor(distance > 0, 0.6), site.type_of(container));
                    let (container, length) = (container.code(), container.code().passed_to("len"));
                    self.add_comparison(&index.code(), "in", &container, near * kind.chance(DICT));
                    let is_position =
                        site.type_of(index).chance(INT) * factor(index.is_literal(), 0.2);
                    self.add_comparison(
                        &index.code(),
                        "<",
                        &length,
                        near * is_position * kind.chance(SEQUENCE),
                    );
                }
            }
        }
        let strings = site
            .components_of(Origin::Constant)
            .filter(|it| it.kind == STR)
            .take(4);
        let items = Vec::from_iter(site.values().take(PAIRED).chain(strings));
        for container in site
            .values()
            .filter(|it| it.text() != "self")
            .take(SUBJECTS)
        {
            for item in items.iter().filter(|it| !are_nested(it, container)) {
                // What the statement itself names is the likeliest to be looked for.
                let is_own = site.slots.iter().any(|it| it.node.text() == item.text());
                let near =
                    container.nearness.min(1.0) * if is_own { 1.2 } else { 0.6 * item.nearness };
                let holders = if item.kind == STR { SIZED } else { COLLECTION };
                // A class of the project may be a container too.
                let holds = container
                    .kind
                    .chance(holders)
                    .max(0.3 * container.kind.chance(OBJECT));
                let hashable = factor(item.kind.chance(MUTABLE) > 0.6, 0.1);
                self.add_comparison(
                    &item.code,
                    "not in",
                    &container.code,
                    0.4 * near * holds * hashable,
                );
                let bounded = item.kind.chance(INT) * container.kind.chance(SEQUENCE);
                self.add_comparison(
                    &item.code,
                    "<",
                    &container.code.passed_to("len"),
                    0.2 * near * bounded,
                );
            }
        }
    }
}
