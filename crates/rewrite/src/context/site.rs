//! One statement, with all that the families can change in it and put into it.

use std::collections::BTreeMap;
use std::ops::Deref;

use regraft_core::source::StatementKind;

use super::components::{self, Components};
use super::conditions::{self, Condition};
use super::knowledge::Knowledge;
use super::members::{self, Member};
use super::scores::{factor, shortlist};
use super::slots::{self, Slot};
use super::types::{BOOL, INT, LIST, STR, Type};
use crate::code::{Code, Spelling};

/// Each part is worked out from those before it.
pub(crate) struct Site<'a> {
    known: Knowledge<'a>,
    /// In preorder.
    pub(crate) slots: Vec<Slot<'a>>,
    pub(crate) components: Components,
    /// The likeliest first.
    pub(crate) conditions: Vec<Condition>,
}

impl<'a> Deref for Site<'a> {
    type Target = Knowledge<'a>;

    fn deref(&self) -> &Knowledge<'a> {
        &self.known
    }
}

impl<'a> Site<'a> {
    pub(crate) fn new(known: Knowledge<'a>) -> Self {
        let slots = slots::of(&known);
        let components = components::at(&known, &slots);
        Self {
            conditions: conditions::at(&known, &slots, &components),
            known,
            slots,
            components,
        }
    }

    /// See [`members::of`].
    pub(crate) fn members(&self, receiver: &str, sibling: &str) -> BTreeMap<&'a str, Member> {
        members::of(self, receiver, sibling)
    }

    /// The uses of variables within one of the statement's roots.
    pub(crate) fn variables_in(&self, whole: &Slot) -> impl Iterator<Item = &Slot<'a>> {
        (self.slots.iter())
            .filter(|it| it.root == whole.root && it.is_data && it.node.is_variable())
    }

    /// What the function might return early, judging by what it returns. Empty if it gives nothing.
    pub(crate) fn returned_values(&self) -> Vec<(Code, f32)> {
        let statements = &self.module.statements[self.scope().statements.clone()];
        let returns = statements
            .iter()
            .filter(|it| it.kind == StatementKind::Return && it.scope == self.statement.scope);
        let returned = Vec::from_iter(returns.flat_map(|it| &it.roots).take(20));
        let Some(kind) = returned.iter().map(|it| self.type_of(it)).reduce(Type::or) else {
            return Vec::new();
        };
        let usable = returned
            .iter()
            .filter(|it| it.is_one_line() && self.has_names_of(it));
        let mut all =
            Vec::from_iter(usable.map(|it| (it.code(), 0.8 * factor(it.walk().count() > 3, 0.2))));
        all.extend(kind.blanks().map(|blank| (self.literal(blank), 1.0)));
        all.push((Code::atom("None"), 0.6));
        if self.scope().name.ends_with("__") && self.scope().signature().len() == 1 {
            all.push((Code::atom("NotImplemented"), 0.9));
        }
        for (text, own, share) in [
            ("True", BOOL, 0.9),
            ("0", INT, 0.5),
            ("1", INT, 0.5),
            ("-1", INT, 0.2),
            ("[]", LIST, 0.5),
            ("''", STR, 0.5),
            ("False", BOOL, 0.5),
        ] {
            all.push((self.literal(text), kind.chance(own) * share));
        }
        let variables = self.components.variables_but("self");
        all.extend(
            variables.map(|it| it.scored(0.6 * it.nearness.min(1.0) * it.kind.chance(kind))),
        );
        all.sort_by(|one, other| {
            one.0
                .text
                .cmp(&other.0.text)
                .then(other.1.total_cmp(&one.1))
        });
        all.dedup_by(|one, other| one.0 == other.0);
        shortlist(all, 8)
    }
}
