//! The attributes and methods that an object may have.

use std::collections::BTreeMap;

use regraft_core::syntax::Binding;

use super::facts::Uses;
use super::index::FileIndex;
use super::knowledge::Knowledge;
use crate::code::Spelling;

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

    fn add_used(&mut self, uses: Option<&'a Uses>, likelihood: f32) {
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

    fn add_lineage(&mut self, site: &Knowledge<'a>, file: &'a FileIndex, class: usize) {
        let mut generation = vec![(file, class)];
        for depth in 0..ANCESTORS {
            for &(file, class) in &generation {
                self.add_class(file, class, if depth == 0 { 0.7 } else { 0.5 });
            }
            let bases = generation
                .iter()
                .flat_map(|&(file, class)| &file.module.scopes[class].bases);
            generation = bases.filter_map(|name| site.definition(name)).collect();
        }
    }

    /// The members of other objects and classes that have `sibling` too.
    fn add_lookalikes(&mut self, site: &Knowledge<'a>, sibling: &str) {
        let others = site.files[0]
            .facts(0)
            .all()
            .filter(|(text, _)| *text != "self");
        for (_, uses) in others.filter(|(_, uses)| uses.members.contains_key(sibling)) {
            self.add_used(Some(uses), 0.3);
        }
        for file in &site.files {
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
                .for_each(|class| self.add_class(file, class, 0.4));
        }
    }
}

/// What can follow `receiver.`, of which `sibling`, unless it is empty, is an example.
pub(super) fn of<'a>(
    site: &Knowledge<'a>,
    receiver: &str,
    sibling: &str,
) -> BTreeMap<&'a str, Member> {
    let mut members = Members::default();
    let own = site.files[0];
    if let Some(class) = site.class().filter(|_| matches!(receiver, "self" | "cls")) {
        members.add_lineage(site, own, class);
    } else {
        members.add_used(own.facts(0).uses(receiver), 0.7);
        members.add_lookalikes(site, sibling);
    }
    members.add_used(own.facts(site.statement.scope).uses(receiver), 1.0);
    for seen in site.sightings.seen(receiver) {
        for (names, is_method) in [(&seen.attributes, false), (&seen.methods, true)] {
            for name in names {
                members.add(name, is_method, 0.6);
            }
        }
    }
    members
        .0
        .retain(|name, _| !name.ends_with("__") && !site.lacks(receiver, name));
    members.0
}
