//! Deletes a statement, leaves only its body, or moves it within its function.

use regraft_core::patch::{Edit, Side};
use regraft_core::source::{Level, PointId, StatementKind};

use super::{InFile, Proposal, Proposer, REACH, is_definition};
use crate::features::Features;
use crate::rewrites::Rewrites;

struct Statements;

inventory::submit!(&Statements as &dyn Proposer);

impl Proposer for Statements {
    fn name(&self) -> &'static str {
        "statements"
    }

    fn best_case(&self) -> Features {
        Features::new("delete", Level::Statement)
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        let file = InFile::new(rewrites.program(), target);
        file.map_or_else(Vec::new, |file| {
            removals(&file, target)
                .into_iter()
                .chain(moves(&file, target))
                .collect()
        })
    }
}

fn removals(
    &InFile {
        statements,
        ref points,
        number,
    }: &InFile,
    target: PointId,
) -> Vec<Proposal> {
    let here = &statements[number];
    let mut deletion = Proposal::new(Level::Statement, "delete", 1, [Edit::Delete { target }]);
    let fills = |parent: usize| parent + 1 == number && statements[parent].end == here.end;
    deletion.features.empties_block = here.parent.is_some_and(fills);
    let body = (number + 1..here.end).filter(|&it| statements[it].block == number + 1);
    let mut edits = Vec::from_iter(body.filter_map(|it| {
        Some(Edit::Insert {
            target,
            ingredient: points[it]?,
            side: Side::Before,
        })
    }));
    if edits.is_empty() || is_definition(here) {
        return vec![deletion];
    }
    edits.push(Edit::Delete { target });
    vec![
        deletion,
        Proposal::new(Level::Statement, "unwrap", 1, edits),
    ]
}

fn moves(
    &InFile {
        statements,
        ref points,
        number,
    }: &InFile,
    target: PointId,
) -> Vec<Proposal> {
    let here = &statements[number];
    let place = |other: usize| {
        let there = &statements[other];
        let fits = here.kind != StatementKind::Elif
            && there.function == here.function
            && !matches!(there.kind, StatementKind::Text | StatementKind::Elif)
            && (there.function.is_some() || there.parent == here.parent);
        points[other].filter(|_| fits).map(|point| (there, point))
    };
    let earlier = Vec::from_iter((0..number).rev().filter_map(place).take(REACH));
    let later = Vec::from_iter((here.end..statements.len()).filter_map(place).take(REACH));
    let mut proposals = Vec::new();
    for (others, past) in [(earlier, Side::Before), (later, Side::After)] {
        let mut siblings = 0;
        for (passed, (there, other)) in (1..).zip(others) {
            // Statements in the same block are the usual places, however much is nested in them.
            let is_sibling = there.block == here.block;
            siblings += u32::from(is_sibling);
            let distance = if is_sibling { siblings } else { passed + 1 };
            let proposal = |rule, edits| Proposal::new(Level::Statement, rule, distance, edits);
            let sides: &[Side] = match there.kind {
                _ if is_sibling => &[past],
                kind if kind.is_jump() => &[Side::Before],
                _ => &[Side::Before, Side::After],
            };
            proposals.extend(
                sides
                    .iter()
                    .map(|&side| proposal("move", Edit::moving(target, other, side))),
            );
            let is_apart = past == Side::After || there.end <= number;
            if is_apart && (siblings > 1 || !is_sibling) {
                proposals.push(proposal("swap", Edit::swapping(target, other)));
            }
        }
    }
    proposals
}
