//! One statement and all that is known there.

use std::ops::Range;

use super::facts::{Facts, Uses};
use super::types::{CALLABLE, OBJECT, Type, UNKNOWN};
use super::{
    Component, Condition, FileIndex, Origin, ProgramIndex, Sightings, Slot, components, conditions,
    library, slots,
};
use crate::syntax::{Binding, Code, Form, Kind, Module, Node, Scope, Statement};
use regraft_core::patch::Side;
use regraft_core::source::Point;
use regraft_core::text::words;

/// How many statements on each side count as near.
const WINDOW: usize = 30;

/// Bytes of expressions above which a statement is left alone.
const MAX_BYTES: usize = 64 << 10;

pub(crate) struct Site<'a> {
    /// Its own file first.
    pub(crate) files: Vec<&'a FileIndex>,
    pub(crate) module: &'a Module,
    /// The statement's position in the module.
    pub(crate) index: usize,
    pub(crate) statement: &'a Statement,
    /// Whether this describes the moment before the statement runs, or after.
    pub(crate) side: Side,
    pub(super) sightings: Sightings<'a>,
    /// In preorder.
    pub(crate) slots: Vec<Slot<'a>>,
    /// The nearest first.
    pub(crate) components: Vec<Component>,
    /// The likeliest first.
    pub(crate) conditions: Vec<Condition>,
}

impl<'a> Site<'a> {
    /// None if the statement is one that is left alone, or nothing is added on that side of it.
    pub(crate) fn new(
        program: &'a ProgramIndex,
        point: &Point,
        side: Side,
        sightings: Sightings<'a>,
    ) -> Option<Self> {
        let module = &program.file(point.file).module;
        let index = module.statement_at(point.span.start)?;
        let statement = &module.statements[index];

        // What follows one statement precedes the next, so it is offered only at a block's end.
        let is_end =
            statement.next.is_none() && !statement.form.leaves() && statement.form != Form::Elif;
        if statement.form == Form::Inert
            || statement.bytes() > MAX_BYTES
            || (side == Side::After && !is_end)
        {
            return None;
        }
        let mut site = Self {
            files: program.neighbourhood(point.file),
            module,
            index,
            statement,
            side,
            sightings,
            slots: Vec::new(),
            components: Vec::new(),
            conditions: Vec::new(),
        };
        site.slots = slots::of(&site);
        site.components = components::at(&site);
        site.conditions = conditions::at(&site);
        Some(site)
    }

    /// The bytes of the file that a span within the statement stands for.
    pub(crate) fn in_file(&self, point: &Point, span: &Range<usize>) -> Range<usize> {
        let byte = |offset| point.span.start + self.module.width(self.statement.span.start..offset);
        byte(span.start)..byte(span.end)
    }

    pub(crate) fn scope(&self) -> &'a Scope {
        &self.module.scopes[self.statement.scope]
    }

    /// The class of which the statement is in a method.
    pub(crate) fn class(&self) -> Option<usize> {
        let mut around = self.module.enclosing(self.statement.scope).skip(1);
        around.find(|&scope| self.module.scopes[scope].is_class())
    }

    /// Whether statements can be guarded or added here: an `elif` is only a clause.
    pub(crate) fn takes_statements(&self) -> bool {
        !matches!(self.statement.form, Form::Elif | Form::Definition) && !self.scope().is_class()
    }

    /// The statements around it in its scope, itself too, each with its distance.
    pub(crate) fn nearby(&self) -> impl Iterator<Item = (&'a Statement, usize)> + use<'a> {
        let (module, own, scope) = (self.module, self.index, self.statement.scope);
        let all = &self.scope().statements;
        let window = own.saturating_sub(WINDOW).max(all.start)..(own + WINDOW + 1).min(all.end);
        let statements = window.map(move |index| (&module.statements[index], index.abs_diff(own)));
        statements
            .filter(move |&(it, distance)| it.scope == scope && (distance == 0 || !it.is_table()))
    }

    /// The components that are not functions, the nearest first.
    pub(crate) fn values_and_constants(&self) -> impl Iterator<Item = &Component> + Clone {
        (self.components.iter()).filter(|it| it.origin != Origin::Function)
    }

    /// The components that are not literals or functions, the nearest first.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Component> + Clone {
        (self.components.iter())
            .filter(|it| !matches!(it.origin, Origin::Constant | Origin::Function))
    }

    /// Local variables and attributes of `self`, the nearest first.
    pub(crate) fn variables(&self) -> impl Iterator<Item = &Component> + Clone {
        (self.components.iter()).filter(|it| matches!(it.origin, Origin::Local | Origin::Field))
    }

    pub(crate) fn components_of(&self, origin: Origin) -> impl Iterator<Item = &Component> + Clone {
        self.components.iter().filter(move |it| it.origin == origin)
    }

    pub(crate) fn binding(&self, name: &str) -> Option<Binding> {
        Some(self.module.resolve(name, self.statement.scope)?.1)
    }

    /// Whether using the name here would find a value.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        match self.module.resolve(name, self.statement.scope) {
            Some((scope, Binding::Variable(first))) if scope == self.statement.scope => {
                self.is_assigned(name, first)
            }
            Some(_) => true,
            None => library::is_builtin(name),
        }
    }

    /// Whether a target could be read here. Only a name is known not to have a value.
    pub(crate) fn has_value(&self, target: &Node) -> bool {
        target.kind != Kind::Name || self.has_name(target.text())
    }

    /// Whether a local variable, which the statement `first` is the first to assign, has a value.
    fn is_assigned(&self, name: &str, first: usize) -> bool {
        let is_own = first == self.index || self.statement.nested.contains(&first);
        if self.side == Side::After && is_own {
            return true;
        }
        first < self.index || self.seen(name).next().is_some()
    }

    /// The facts of the scope that knows an expression best.
    fn facts_for(&self, text: &str) -> &'a Facts {
        let head = words(text).next().unwrap_or(text);
        let scope = match self.class() {
            Some(class) if text.starts_with("self.") => class,
            _ => (self.module.resolve(head, self.statement.scope))
                .map_or(self.statement.scope, |(scope, _)| scope),
        };
        self.files[0].facts(scope)
    }

    pub(crate) fn uses(&self, text: &str) -> Option<&'a Uses> {
        self.facts_for(text).uses(text)
    }

    pub(crate) fn is_read(&self, text: &str) -> bool {
        self.uses(text).is_some_and(|uses| uses.reads > 0)
    }

    fn known_type(&self, text: &str) -> Option<Type> {
        let written = || match self.binding(text) {
            Some(Binding::Definition(_)) => Some(CALLABLE),
            _ if text == "self" => Some(OBJECT.or(UNKNOWN)),
            _ => self.facts_for(text).type_of(text),
        };
        match self.seen_type(text) {
            Some(seen) if seen.is_known() => Some(seen),
            // That it was always `None` says nothing of what it should have been.
            Some(none) => Some(none.or(written().unwrap_or(UNKNOWN))),
            None => written(),
        }
    }

    pub(crate) fn type_of_text(&self, text: &str) -> Type {
        self.known_type(text).unwrap_or(UNKNOWN)
    }

    pub(crate) fn type_of(&self, node: &Node) -> Type {
        let seen = self.seen_type(node.text()).filter(|seen| seen.is_known());
        match seen.unwrap_or_else(|| Type::of(node, &|text| self.known_type(text))) {
            UNKNOWN if node.kind == Kind::Call => self.result_of(node.name()),
            kind => kind,
        }
    }

    /// Whether a node names a module, function or class, or `self`, and not data.
    pub(crate) fn is_namespace(&self, node: &Node) -> bool {
        node.kind == Kind::Name
            && match self.binding(node.text()) {
                Some(Binding::Import | Binding::Definition(_)) => !is_constant_name(node.text()),
                Some(_) => matches!(node.text(), "self" | "cls"),
                None => library::is_builtin(node.text()),
            }
    }

    /// A literal that is written with single quotes, in this file's quotes.
    pub(crate) fn literal(&self, text: &str) -> Code {
        match self.module.quote == '"' && !text.contains('"') {
            true => Code::atom(text.replace('\'', "\"")),
            false => Code::atom(text),
        }
    }
}

pub(super) fn is_constant_name(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}
