//! The parts of a statement that can be replaced.

use regraft_core::source::StatementKind;
use regraft_core::syntax::{Expression, Kind, Role};

use super::knowledge::Knowledge;
use super::library;
use super::scores::factor;
use super::types::{BOOL, NONE, Type, UNKNOWN};
use crate::candidate::Usage;
use crate::code::Spelling;

/// The parts of a longer statement after so many are left alone.
const MAX_SLOTS: usize = 400;

/// A larger expression is changed only in its parts, since each change holds a copy of its text.
const MAX_BYTES: usize = 4 << 10;
const MAX_CHILDREN: usize = 64;

/// Calls whose arguments are for people to read.
const MESSAGES: &str = "debug info warn warning error exception critical log";

#[derive(Clone)]
pub(crate) struct Slot<'a> {
    pub(crate) node: &'a Expression,
    pub(crate) parent: Option<&'a Expression>,
    /// Which of the statement's roots it is in.
    pub(crate) root: usize,
    pub(crate) usage: Usage,
    pub(crate) kind: Type,
    /// Whether it gives data: it is not a callee, a module, a target or a statement by itself.
    pub(crate) is_data: bool,
    /// The names that the comprehensions and lambdas around it have bound.
    pub(crate) inner_names: Vec<&'a str>,
    /// The quotes of the f-strings around it.
    pub(crate) quotes: String,
    /// The parameter, keyword or variable that receives it, or nothing.
    pub(crate) recipient: &'a str,
    /// A factor for the likelihood of every change to it.
    pub(crate) suspicion: f32,
    is_in_message: bool,
}

impl Slot<'_> {
    /// Whether it is a whole condition, or a truth value that is stored or returned.
    pub(crate) fn is_condition(&self) -> bool {
        let is_clause = self
            .parent
            .is_some_and(|it| it.kind == Kind::Boolean || it.negated().is_some());
        self.is_data && !is_clause && (self.usage == Usage::Truth || self.kind == BOOL)
    }

    /// Whether it is data that is used for more than its truth.
    pub(crate) fn is_value(&self) -> bool {
        self.is_data && self.usage == Usage::Value
    }

    /// That of the call, attribute or keyword around it, or nothing.
    pub(crate) fn parent_name(&self) -> &str {
        self.parent.map_or("", Expression::name)
    }

    /// The operator or attribute of the expression around it, or nothing.
    pub(crate) fn parent_symbol(&self) -> &str {
        self.parent.map_or("", Expression::symbol)
    }

    /// How well a value of another type would serve here.
    pub(crate) fn fit(&self, other: Type) -> f32 {
        // What is only stored or passed on may well have been of the wrong type.
        let is_free = matches!(self.node.role, Role::Value | Role::Argument | Role::Element);
        match self.usage {
            Usage::Truth => other.chance(self.kind).max(0.4),
            _ if self.kind == NONE => 0.4,
            _ if is_free => other.chance(self.kind).max(0.06),
            _ => other.chance(self.kind),
        }
    }
}

pub(super) fn of<'a>(site: &Knowledge<'a>) -> Vec<Slot<'a>> {
    let mut slots = Vec::new();
    for (index, root) in site.statement.roots.iter().enumerate() {
        let slot = Slot {
            node: root,
            parent: None,
            root: index,
            usage: Usage::of(root, None),
            kind: UNKNOWN,
            is_data: false,
            inner_names: Vec::new(),
            quotes: String::new(),
            recipient: site
                .statement
                .assignment()
                .filter(|_| index == 1)
                .map_or("", |(target, _)| target.name()),
            suspicion: 1.0,
            is_in_message: false,
        };
        visit(site, slot, &mut slots);
    }
    slots
}

/// Completes a slot of which only the surroundings are filled in, and adds it and those within.
fn visit<'a>(site: &Knowledge<'a>, mut slot: Slot<'a>, slots: &mut Vec<Slot<'a>>) {
    if slots.len() == MAX_SLOTS {
        return;
    }
    let node = slot.node;
    slot.kind = site.type_of(node);
    slot.is_data = slot.usage != Usage::Other
        && !matches!(node.role, Role::Callee | Role::Caught | Role::Discarded)
        && (!site.is_namespace(node) || slot.inner_names.contains(&node.text()));
    slot.suspicion =
        factor(slot.is_in_message, 0.15) * factor(is_odd_when_failing(site, node), 2.0);
    if node.span.len() <= MAX_BYTES && node.children.len() <= MAX_CHILDREN {
        slots.push(slot.clone());
    }

    let is_raised = site.statement.kind == StatementKind::Raise && slot.parent.is_none();
    if node.kind == Kind::Formatted {
        slot.quotes.extend(node.text().chars().last());
    }
    for (index, child) in node.children.iter().enumerate() {
        let mut inner = Slot {
            node: child,
            parent: Some(node),
            recipient: match node.kind {
                Kind::Keyword => node.name(),
                Kind::Call if index > 0 => site.parameter_for(node, index - 1),
                _ => "",
            },
            usage: Usage::of(child, Some((node, slot.usage))),
            ..slot.clone()
        };
        inner.is_in_message |=
            child.role == Role::Argument && (is_raised || library::lists(MESSAGES, node.name()));
        inner.inner_names.extend(bound_for(node, index));
        visit(site, inner, slots);
    }
}

/// The names that a comprehension or lambda has bound by the time that its child `index` runs.
fn bound_for(parent: &Expression, index: usize) -> Vec<&str> {
    let clauses = match (parent.kind, parent.children[index].role) {
        (Kind::Lambda, _) => {
            return parent
                .symbols
                .iter()
                .map(|span| parent.slice(span))
                .collect();
        }
        (Kind::Comprehension, Role::Key | Role::Value) => &parent.children[..],
        (Kind::Comprehension, Role::Iterable) => &parent.children[..index - 1],
        (Kind::Comprehension, _) => &parent.children[..=index],
        _ => &[],
    };
    let targets = clauses.iter().filter(|it| it.role == Role::Target);
    targets.flat_map(Expression::assigned).collect()
}

/// Whether a failing test gave it a type that no passing test did.
fn is_odd_when_failing(site: &Knowledge, node: &Expression) -> bool {
    matches!(site.sightings.seen_apart(node.text()), [Some(failing), Some(passing)] if !failing.types.is_subset(&passing.types))
}
