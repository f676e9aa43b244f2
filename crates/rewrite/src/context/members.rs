//! The attributes, methods and signatures that are known at a site.

use std::collections::BTreeMap;

use super::types::{OBJECT, Type, UNKNOWN};
use super::{FileIndex, Site, library};
use crate::syntax::{Binding, Node, Scope};

/// How many generations of base classes are followed.
const ANCESTORS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) is_method: bool,
    /// How likely the receiver is to have it, and code here to want it.
    pub(crate) likelihood: f32,
}

#[derive(Default)]
struct Members<'a>(BTreeMap<&'a str, Member>);

impl<'a> Members<'a> {
    fn add(&mut self, name: &'a str, is_method: bool, likelihood: f32) {
        let member = Member {
            is_method,
            likelihood,
        };
        let known = self.0.entry(name).or_insert(member);
        known.likelihood = known.likelihood.max(likelihood);
    }

    fn add_used(&mut self, uses: Option<&'a super::facts::Uses>, likelihood: f32) {
        for (name, &is_called) in uses.iter().flat_map(|uses| &uses.members) {
            self.add(name, is_called, likelihood);
        }
    }

    fn add_class(&mut self, file: &'a FileIndex, class: usize, likelihood: f32) {
        for (name, &binding) in &file.module.scopes[class].bindings {
            let is_method =
                matches!(binding, Binding::Definition(it) if !file.module.scopes[it].is_property);
            // What the class never uses itself is less likely to be wanted within it.
            self.add(name, is_method, 0.5 * likelihood);
        }
        self.add_used(file.facts(class).uses("self"), likelihood);
    }
}

impl<'a> Site<'a> {
    /// What can follow `receiver.`, of which `sibling`, unless it is empty, is an example.
    pub(crate) fn members(&self, receiver: &str, sibling: &str) -> BTreeMap<&'a str, Member> {
        let mut members = Members::default();
        let own = self.files[0];
        if let Some(class) = self.class().filter(|_| matches!(receiver, "self" | "cls")) {
            self.add_lineage(&mut members, own, class);
        } else {
            members.add_used(own.facts(0).uses(receiver), 0.7);
            self.add_lookalikes(&mut members, sibling);
        }
        members.add_used(own.facts(self.statement.scope).uses(receiver), 1.0);
        for seen in self.seen(receiver) {
            seen.attributes
                .iter()
                .for_each(|name| members.add(name, false, 0.6));
            seen.methods
                .iter()
                .for_each(|name| members.add(name, true, 0.6));
        }
        members
            .0
            .retain(|name, _| !name.ends_with("__") && !self.lacks(receiver, name));
        members.0
    }

    /// Whether the tests showed the receiver's attributes, and `name` is not among them.
    pub(crate) fn lacks(&self, receiver: &str, name: &str) -> bool {
        let lists = || {
            self.seen(receiver)
                .flat_map(|seen| [&seen.attributes, &seen.methods])
        };
        let kind = self
            .seen_classes(receiver)
            .next()
            .map_or(UNKNOWN, |_| self.type_of_text(receiver));
        if kind.may_be(OBJECT.or(UNKNOWN)) {
            lists().any(|names| !names.is_empty()) && !lists().any(|names| names.contains(name))
        } else {
            let mut owners = library::methods_named(name).peekable();
            owners.peek().is_some() && !owners.any(|it| kind.may_be(it.receiver))
        }
    }

    fn add_lineage(&self, members: &mut Members<'a>, file: &'a FileIndex, class: usize) {
        let mut generation = vec![(file, class)];
        for depth in 0..ANCESTORS {
            for &(file, class) in &generation {
                members.add_class(file, class, if depth == 0 { 0.7 } else { 0.5 });
            }
            let bases = generation
                .iter()
                .flat_map(|&(file, class)| &file.module.scopes[class].bases);
            generation = bases.filter_map(|name| self.definition(name)).collect();
        }
    }

    /// The members of other objects and classes that have `sibling` too.
    fn add_lookalikes(&self, members: &mut Members<'a>, sibling: &str) {
        let others = self.files[0]
            .facts(0)
            .all()
            .filter(|(text, _)| *text != "self");
        for (_, uses) in others.filter(|(_, uses)| uses.members.contains_key(sibling)) {
            members.add_used(Some(uses), 0.3);
        }
        for file in &self.files {
            let module = &file.module;
            let definers = file
                .definitions(sibling)
                .filter_map(|(_, method)| method.parent);
            let users = file.mentions(sibling).iter().filter_map(|&index| {
                let statement = &module.statements[index];
                let (target, _) = statement.assignment()?;
                (target.is_variable() && target.symbol() == sibling)
                    .then_some(module.scopes[statement.scope].parent?)
            });
            let classes = definers
                .chain(users)
                .filter(|&it| module.scopes[it].is_class());
            classes
                .take(3)
                .for_each(|class| members.add_class(file, class, 0.4));
        }
    }

    fn definition(&self, name: &str) -> Option<(&'a FileIndex, usize)> {
        let mut files = self.files.iter().filter(|_| !name.is_empty());
        files.find_map(|&file| Some((file, file.definitions(name).next()?.0)))
    }

    /// The project's function that a call of this name probably runs.
    pub(crate) fn function(&self, name: &str) -> Option<&'a Scope> {
        let own = self.files[0]
            .definitions(name)
            .find(|(_, it)| it.parent == self.class());
        let (file, scope) = own
            .map(|(scope, _)| (self.files[0], scope))
            .or_else(|| self.definition(name))?;
        let scopes = &file.module.scopes;
        match scopes[scope].bindings.get("__init__") {
            _ if scopes[scope].is_function => Some(&scopes[scope]),
            Some(&Binding::Definition(initialiser)) => Some(&scopes[initialiser]),
            _ => None,
        }
    }

    /// What the project's function or class of this name gives.
    pub(super) fn result_of(&self, name: &str) -> Type {
        match self
            .definition(name)
            .map(|(file, scope)| (file, scope, &file.module.scopes[scope]))
        {
            Some((_, _, class)) if class.is_class() => OBJECT,
            Some((file, index, _)) => file.facts(index).result(),
            None => UNKNOWN,
        }
    }

    /// The name of the parameter for which an argument of `call` is given, or nothing.
    pub(crate) fn parameter_for(&self, call: &Node, position: usize) -> &'a str {
        let parameters = self.function(call.name()).map_or(&[][..], Scope::signature);
        parameters.get(position).map_or("", |it| &it.name)
    }

    /// How likely a function or method of this name is to take so many arguments.
    pub(crate) fn takes(&self, name: &str, arguments: usize) -> f32 {
        let mut built_in = library::methods_named(name).peekable();
        match (self.function(name), built_in.peek().is_some()) {
            _ if built_in.any(|it| it.take(arguments)) => 1.0,
            (Some(function), _) if function.takes(arguments) => 1.0,
            (Some(_), _) | (None, true) => 0.01,
            (None, false) => 0.5,
        }
    }
}
