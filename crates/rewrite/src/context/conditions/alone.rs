//! Tests of one component.

use std::collections::BTreeSet;

use super::{Builder, PAIRED};
use crate::context::types::*;
use crate::context::{Component, Origin, factor, library};
use crate::syntax::{Code, Kind, Node, Role};
use regraft_core::source::Seen;

const FALSY: &str = "None False 0 0.0 '' b'' [] () {} set()";

impl Builder<'_, '_> {
    /// A factor for testing whether `subject` is in some unusual state, from whether the tests
    /// showed it in that state. `unseen` is the factor if none did.
    fn evidence(
        &self,
        subject: &Component,
        unseen: f32,
        is_unusual: impl Fn(&Seen) -> bool,
    ) -> f32 {
        match self
            .site
            .seen_apart(subject.text())
            .map(|seen| seen.map(&is_unusual))
        {
            [Some(true), Some(false)] => 3.0,
            [Some(true), _] => 1.5,
            [Some(false), Some(true)] => 0.7,
            [Some(false), _] => unseen,
            [None, _] => 1.0,
        }
    }

    /// Whether the statement would raise an exception if the subject were `None` or empty.
    fn is_opened(&self, subject: &Component) -> bool {
        let opens =
            |node: &Node| matches!(node.role, Role::Receiver | Role::Container | Role::Iterable);
        (self.site.slots.iter()).any(|slot| opens(slot.node) && slot.node.text() == subject.text())
    }

    pub(super) fn test_alone(&mut self, subject: &Component) {
        let Component { code, kind, .. } = subject;
        let near = subject.nearness.min(1.0) * factor(!self.is_opened(subject), 0.7);
        let has_value =
            |seen: &Seen, values| seen.values.iter().any(|it| library::lists(values, it));
        let is_none = |seen: &Seen| seen.types.contains("NoneType");

        let falsy = self.evidence(subject, 0.15, |seen| {
            is_none(seen) || has_value(seen, FALSY)
        });
        self.add(
            code.clone(),
            near * falsy * factor(kind.chance(NUMBER) > 0.9, 0.4),
        );

        let none = self.evidence(subject, 0.06, is_none);
        let is_optional = kind.may_be(NONE.or(OBJECT).or(UNKNOWN));
        // A variable may yet be `None` though its uses say otherwise, but not a sum or a length.
        let none = none * factor(!is_optional && subject.origin == Origin::Phrase, 0.1);
        self.add_comparison(
            code,
            "is not",
            &Code::atom("None"),
            near * none * factor(!is_optional, 0.15),
        );

        let number = near * kind.chance(NUMBER);
        let zero = self.evidence(subject, 0.3, |seen| has_value(seen, "0 0.0"));
        let negative = self.evidence(subject, 0.3, |seen| {
            seen.values.iter().any(|it| it.starts_with('-'))
        });
        let one = self.evidence(subject, 0.3, |seen| has_value(seen, "1"));
        let bounds = [
            ("!=", "0", 0.6 * zero),
            (">", "0", 0.6 * zero.max(negative)),
            (">=", "0", 0.45 * negative),
            (">", "1", 0.2 * one),
            ("!=", "1", 0.15 * one),
            ("!=", "-1", 0.08 * negative),
        ];
        for (operator, bound, likelihood) in bounds {
            self.add_comparison(code, operator, &Code::atom(bound), number * likelihood);
        }
        for (operator, likelihood) in [(">", 0.25), ("!=", 0.15)] {
            self.add_comparison(
                &code.passed_to("len"),
                operator,
                &Code::atom("1"),
                near * kind.chance(SIZED) * likelihood,
            );
        }
    }

    pub(super) fn test_class(&mut self, subject: &Component) {
        let site = self.site;
        let seen = BTreeSet::from_iter(site.seen_classes(subject.text()));
        let classes = match seen.len() {
            0 if subject.kind.is_known() && !subject.kind.may_be(SIZED.or(OBJECT)) => Vec::new(),
            0 => vec![("str", 0.08), ("list", 0.03), ("dict", 0.03), ("int", 0.03)],
            1 => Vec::new(),
            _ => seen.iter().map(|&class| (class, 0.5)).collect(),
        };
        // A binary method is often given an object of another class.
        let own = site
            .class()
            .filter(|_| subject.text() == "other")
            .map(|it| (site.module.scopes[it].name.as_str(), 0.8));
        let classes = classes.into_iter().chain(own);
        for (class, likelihood) in classes.filter(|(class, _)| site.has_name(class)) {
            let test = Code::atom("isinstance").call(&[&subject.code, &Code::atom(class)]);
            self.add(test, subject.nearness * likelihood);
        }
        let attributes = site
            .slots
            .iter()
            .map(|slot| slot.node)
            .filter(|it| it.kind == Kind::Attribute);
        for attribute in attributes.filter(|it| it.children[0].text() == subject.text()) {
            let name = site.literal(&format!("'{}'", attribute.symbol()));
            let likelihood = if seen.len() > 1 { 0.4 } else { 0.06 };
            self.add(
                Code::atom("hasattr").call(&[&subject.code, &name]),
                likelihood,
            );
        }
    }

    pub(super) fn test_against_constants(&mut self, subject: &Component) {
        let constants = self
            .site
            .components_of(Origin::Constant)
            .filter(|it| it.kind.may_be(TEXT.or(NUMBER)));
        for constant in constants.take(PAIRED) {
            let is_seen = |seen: &Seen| {
                seen.values
                    .iter()
                    .any(|it| self.site.literal(it) == constant.code)
            };
            let fit = subject.kind.chance(constant.kind) * self.evidence(subject, 0.3, is_seen);
            self.add_comparison(
                &subject.code,
                "!=",
                &constant.code,
                0.25 * fit * subject.nearness * constant.nearness,
            );
        }
    }
}
