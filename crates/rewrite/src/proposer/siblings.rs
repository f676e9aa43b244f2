//! One rewrite at every place that has the same code: a slip is often made twice.

use std::ops::Range;

use regraft_core::patch::{Edit, Place, Rewrite};
use regraft_core::source::{Level, PointId, Statement};
use regraft_core::syntax::{Expression, Module, ParsedStatement};
use regraft_core::text::identifiers;
use rustc_hash::FxHashMap;

use super::{InFile, Proposal, Proposer};
use crate::features::Features;
use crate::rewrites::Rewrites;

/// Only so many of a statement's likeliest rewrites are repeated, and at so many other places.
const MOST_REWRITES: usize = 1000;
const MOST_PLACES: usize = 4;
/// What is left of a rewrite's weight.
const SHARE: f64 = 0.1;

struct Siblings;

inventory::submit!(&Siblings as &dyn Proposer);

/// A statement, and the bytes of an expression in it, counted from its start.
type Twin = (usize, Option<Range<usize>>);

impl Proposer for Siblings {
    fn name(&self) -> &'static str {
        "siblings"
    }

    fn best_case(&self) -> Features {
        let features = Features::new("siblings", Level::Expression);
        Features {
            weight: SHARE * features.weight,
            ..features
        }
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        let Some(InFile {
            statements,
            points,
            number,
        }) = InFile::new(rewrites.program(), target)
        else {
            return Vec::new();
        };
        let (here, module) = (&statements[number], rewrites.module(target));
        let twins = twins(module, number);
        let mut proposals = Vec::new();
        for candidate in rewrites.candidates(target).iter().take(MOST_REWRITES) {
            let part = match candidate.place() {
                Place::Part { start, end } => Some(start..end),
                _ => None,
            };
            let others = twins.get(&part).into_iter().flatten();
            let others =
                others.filter(|it| has_variables(statements, [number, it.0], candidate.text()));
            // Within the statement, the function and the file.
            let reach = |it: &Twin| {
                1 + u32::from(it.0 != number)
                    + u32::from(statements[it.0].function != here.function)
            };
            for distance in 1..=3 {
                let near = Vec::from_iter(others.clone().filter(|it| reach(it) <= distance));
                if near.len() > MOST_PLACES || near.iter().all(|it| reach(it) < distance) {
                    continue;
                }
                let repeated = near.iter().filter_map(|(statement, part)| {
                    let place = part.clone().map_or(candidate.place(), |it| Place::Part {
                        start: it.start,
                        end: it.end,
                    });
                    let rewrite = Rewrite {
                        place,
                        text: candidate.text().into(),
                    };
                    Some(Edit::Rewrite {
                        target: points[*statement]?,
                        rewrite,
                    })
                });
                let edits = repeated.chain([candidate.edit()]);
                let mut proposal = Proposal::new(Level::Expression, "siblings", distance, edits);
                (proposal.features.weight, proposal.features.cost) =
                    (SHARE * candidate.weight(), candidate.cost);
                proposal.drops_behaviour = candidate.drops_clause;
                proposals.push(proposal);
            }
        }
        proposals
    }
}

/// For each expression of a statement, and for the statement itself, the others with its text.
fn twins(module: &Module, number: usize) -> FxHashMap<Option<Range<usize>>, Vec<Twin>> {
    let mut twins = FxHashMap::<_, Vec<_>>::default();
    let Some(own) = module.statements.get(number).filter(|it| !it.is_table()) else {
        return twins;
    };
    let bytes = |statement, node: &Expression| Some(module.bytes_within(statement, &node.span));
    let mut nodes = FxHashMap::<_, Vec<_>>::default();
    own.nodes()
        .for_each(|it| nodes.entry(it.text()).or_default().push(it));
    let head = |it: &ParsedStatement| {
        (
            it.kind,
            Vec::from_iter(it.roots.iter().map(|it| it.text().to_owned())),
        )
    };
    for (other, statement) in module.statements.iter().enumerate() {
        if other != number
            && statement.kind == own.kind
            && !own.roots.is_empty()
            && head(statement) == head(own)
        {
            twins.entry(None).or_default().push((other, None));
        }
        for node in statement.nodes() {
            // What needs no parentheses in one place must need none in the other.
            let is_twin = |it: &&&Expression| {
                it.span != node.span && it.floor >= node.floor && it.role == node.role
            };
            for original in nodes.get(node.text()).into_iter().flatten().filter(is_twin) {
                twins
                    .entry(bytes(own, original))
                    .or_default()
                    .push((other, bytes(statement, node)));
            }
        }
    }
    twins
}

/// Whether each variable of one statement's function that `code` names is one of the other's too.
fn has_variables(statements: &[Statement], [from, to]: [usize; 2], code: &[u8]) -> bool {
    let has = |statement: usize, name: &[u8]| {
        let function = statements[statement].function;
        function.is_some_and(|it| statements[it].names.iter().any(|it| it.as_bytes() == name))
    };
    identifiers(code).all(|(name, is_attribute)| is_attribute || !has(from, name) || has(to, name))
}
