//! What a scope's own code shows of its variables.

use std::collections::BTreeMap;

use regraft_core::source::StatementKind;
use regraft_core::syntax::{Expression, Kind, Module, ParsedStatement, Role};

use super::types::*;
use super::{inference, library};

/// Longer expressions are seldom written twice.
pub(super) const MAX_PHRASE_BYTES: usize = 60;

/// How a variable, attribute or subscript is used.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    pub(super) reads: u32,
    /// Assignments to it or its items, and calls of methods that change it.
    pub(crate) writes: u32,
    /// Each attribute that is taken of it, and whether that is called.
    pub(super) members: BTreeMap<String, bool>,
    /// The union of what it is given.
    given: Type,
    /// What its uses have in common.
    needed: Type,
}

/// Of one scope and those within it, by the text of each expression.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    uses: BTreeMap<String, Uses>,
    /// The union of what it returns.
    returned: Type,
}

impl Facts {
    pub(super) fn of(module: &Module, scope: usize) -> Self {
        let mut facts = Self::default();
        let range = &module.scopes[scope].statements;
        let within = module.scopes[scope..]
            .iter()
            .take_while(|it| it.statements.start < range.end);
        for parameter in within.flat_map(|it| &it.parameters) {
            let annotated = parameter.annotation.as_ref().map(inference::annotated);
            let default = parameter.default.as_ref().map(|it| facts.infer(it));
            let given = annotated
                .unwrap_or_default()
                .or(default.unwrap_or_default());
            facts.give(&parameter.name, given);
        }
        for statement in &module.statements[range.clone()] {
            statement.nodes().for_each(|node| facts.read(node));
            facts.read_statement(statement);
        }
        facts
    }

    pub(crate) fn uses(&self, text: &str) -> Option<&Uses> {
        self.uses.get(text)
    }

    pub(super) fn result(&self) -> Type {
        if self.returned.is_known() {
            self.returned.without(UNKNOWN)
        } else {
            UNKNOWN
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&str, &Uses)> {
        self.uses.iter().map(|(text, uses)| (text.as_str(), uses))
    }

    pub(super) fn type_of(&self, text: &str) -> Option<Type> {
        let Uses { given, needed, .. } = *self.uses(text)?;
        let none = given.and(NONE);
        match (given.is_known(), needed.is_known()) {
            (true, _) => Some(given.without(UNKNOWN)),
            (false, true) => Some(needed.or(none)),
            (false, false) => (none == NONE).then_some(NONE.or(UNKNOWN)),
        }
    }

    fn infer(&self, node: &Expression) -> Type {
        inference::type_of(node, &|text| self.type_of(text))
    }

    fn entry(&mut self, node: &Expression) -> Option<&mut Uses> {
        (node.is_place() && node.span.len() <= MAX_PHRASE_BYTES)
            .then(|| self.uses.entry(node.text().to_owned()).or_default())
    }

    fn give(&mut self, text: &str, given: Type) {
        let uses = self.uses.entry(text.to_owned()).or_default();
        uses.given = uses.given.or(given);
    }

    fn need(&mut self, node: &Expression, needed: Type) {
        if needed.is_known()
            && let Some(uses) = self.entry(node)
        {
            let needed = needed.without(UNKNOWN.or(NONE));
            let common = uses.needed.and(needed);
            uses.needed = if common.is_known() {
                common
            } else {
                uses.needed.or(needed)
            };
        }
    }

    fn write(&mut self, node: &Expression) {
        if let Some(uses) = self.entry(node) {
            uses.writes += 1;
        }
    }

    fn read_statement(&mut self, statement: &ParsedStatement) {
        match (statement.kind, &statement.roots[..]) {
            (StatementKind::Assign, [targets @ .., value]) => {
                targets.iter().for_each(|it| self.assign(it, value))
            }
            (StatementKind::Augmented, [target, value]) => self.agree(target, value),
            (StatementKind::Return, [value]) => self.returned = self.returned.or(self.infer(value)),
            (StatementKind::For, [target, iterable]) => self.iterate(target, iterable),
            _ => {}
        }
    }

    fn assign(&mut self, target: &Expression, value: &Expression) {
        if target.kind == Kind::Tuple && value.kind == Kind::Tuple {
            (target.children.iter().zip(&value.children))
                .for_each(|(target, value)| self.assign(target, value));
        } else if self.entry(target).is_some() {
            self.give(target.text(), self.infer(value));
        }
    }

    fn iterate(&mut self, target: &Expression, iterable: &Expression) {
        match (iterable.name(), target.children.first()) {
            ("range", None) => self.give(target.text(), INT),
            ("enumerate", Some(counter)) => self.give(counter.text(), INT),
            _ => {}
        }
    }

    /// Two operands that are probably of one type.
    fn agree(&mut self, one: &Expression, other: &Expression) {
        self.need(one, self.infer(other));
        self.need(other, self.infer(one));
    }

    fn read(&mut self, node: &Expression) {
        if node.role == Role::Target {
            self.write(node);
        } else if let Some(uses) = self.entry(node) {
            uses.reads += 1;
        }
        if node.role == Role::Iterable {
            self.need(node, ITERABLE);
        }
        match (node.kind, &node.children[..]) {
            (Kind::Attribute, [receiver]) => self.read_member(receiver, node),
            (Kind::Subscript, [container, index]) => {
                match index.kind {
                    Kind::Slice => self.need(container, SEQUENCE),
                    _ => self.need(container, SEQUENCE.or(DICT)),
                }
                if node.role == Role::Target {
                    self.write(container);
                }
            }
            (Kind::Slice, bounds) => bounds.iter().for_each(|bound| self.need(bound, INT)),
            (Kind::Call, [callee, arguments @ ..]) => match callee.text() {
                "range" => arguments.iter().for_each(|it| self.need(it, INT)),
                "len" => arguments.iter().for_each(|it| self.need(it, SIZED)),
                _ => self.need(callee, CALLABLE),
            },
            (Kind::Binary | Kind::Compare, [left, right]) => match node.symbol() {
                "in" | "not in" => self.need(right, SIZED),
                "+" | "==" | "!=" | "<" | "<=" | ">" | ">=" => self.agree(left, right),
                "-" | "/" | "//" | "**" => [left, right]
                    .into_iter()
                    .for_each(|it| self.need(it, NUMBER)),
                _ => {}
            },
            (Kind::Comprehension, parts) => (parts.windows(2))
                .filter(|pair| pair[0].role == Role::Target)
                .for_each(|pair| self.iterate(&pair[0], &pair[1])),
            _ => {}
        }
    }

    fn read_member(&mut self, receiver: &Expression, attribute: &Expression) {
        let (name, is_called) = (attribute.symbol(), attribute.role == Role::Callee);
        let Some(uses) = self.entry(receiver) else {
            return;
        };
        *uses.members.entry(name.to_owned()).or_default() |= is_called;
        let built_in = || library::methods_named(name).filter(|_| is_called);
        uses.writes += u32::from(built_in().any(|it| it.result == NONE));
        let owners = built_in().map(|it| it.receiver).reduce(Type::or);
        self.need(receiver, owners.unwrap_or(OBJECT));
    }
}
