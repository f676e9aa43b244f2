//! What new code can be made of at one place.

use std::collections::{BTreeSet, HashMap, HashSet};

use regraft_core::source::Structure;

use crate::expression::{Expression, Kind, Node};
use crate::model::Model;
use crate::types::Type;

/// The statements on each side, in the same function, whose expressions are looked at.
const REACH: usize = 40;
const MOST_VARIABLES: usize = 16;
const MOST_VALUES: usize = 40;
const MOST_CONSTANTS: usize = 24;
/// The nearness of a variable that no statement in reach has.
const UNMENTIONED: f32 = 0.1;

/// An expression, and how near its last use is, from 0 to 1.
pub(crate) type Near = (Node, f32);

#[derive(Debug, Default)]
pub(crate) struct Ingredients {
    /// The variables that the sites there pass to the runtime.
    pub variables: Vec<usize>,
    /// Scalar variables, members and items, the nearest first.
    pub values: Vec<Near>,
    pub constants: Vec<Near>,
}

impl Ingredients {
    /// `own` is the expression that is changed, whose variables all count as in scope.
    pub(crate) fn new(
        model: &Model,
        structure: &Structure,
        statement: usize,
        scope: &[usize],
        own: Option<&Node>,
    ) -> Self {
        let function = |number: usize| structure.statements()[number].function;
        let around = model
            .statements
            .range(statement.saturating_sub(REACH)..=statement + REACH);
        let mut used = Vec::<Near>::new();
        for (&number, other) in around.filter(|it| function(*it.0) == function(statement)) {
            // What comes later may not hold yet.
            let distance =
                number.abs_diff(statement) as f32 * if number > statement { 1.5 } else { 1.0 };
            let nodes = other.roots.iter().flat_map(|it| it.node.nodes());
            used.extend(nodes.map(|it| (it.clone(), 1.0 / (1.0 + distance / 8.0))));
        }
        used.sort_by(|one, other| other.1.total_cmp(&one.1));
        let mut nearness = HashMap::new();
        for (node, near) in &used {
            if let Kind::Variable(number) = node.kind {
                nearness.entry(number).or_insert(*near);
            }
        }
        let near = |it: &usize| nearness.get(it).copied().unwrap_or(UNMENTIONED);
        let mut usable = scope.to_vec();
        usable.sort_by(|one, other| near(other).total_cmp(&near(one)));
        usable.truncate(MOST_VARIABLES);
        let own = own.into_iter().flat_map(Expression::variables);
        let own = own.filter(|&it| model.variables[it].ty != Type::Other);
        let variables = BTreeSet::from_iter(usable.iter().copied().chain(own));

        let is_at_hand = |it: &Node| {
            it.is_pure()
                && it
                    .variables()
                    .all(|it| variables.contains(&it) && scope.contains(&it))
        };
        let mut values = Vec::from_iter(
            used.iter()
                .filter(|(it, _)| it.is_place() && is_at_hand(it))
                .cloned(),
        );
        for number in &usable {
            let variable = &model.variables[*number];
            let layout = match variable.ty {
                Type::Record(layout) => Some(layout),
                Type::Pointer(it) => Some(it.layout),
                _ => None,
            };
            let fields = layout.into_iter().flat_map(|it| &model.fields[it as usize]);
            values.push((variable.clone(), near(number)));
            values.extend(fields.map(|it| (Expression::member(variable, it), 0.15 * near(number))));
        }
        values.retain(|(it, _)| it.ty.is_scalar());
        used.retain(|(it, _)| matches!(it.kind, Kind::Constant(_)) && !it.text.contains('('));
        Self {
            variables: variables.into_iter().collect(),
            values: nearest(values, MOST_VALUES),
            constants: nearest(used, MOST_CONSTANTS),
        }
    }
}

fn nearest(mut all: Vec<Near>, most: usize) -> Vec<Near> {
    all.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut seen = HashSet::new();
    all.retain(|(it, _)| !it.text.contains('\n') && seen.insert(it.text.replace(' ', "")));
    all.truncate(most);
    all
}
