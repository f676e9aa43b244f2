//! What the search would offer at the place of a fix, and which proposals are that fix.

use std::hash::BuildHasher;

use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_rewrite::tokens::{Class, content, tokens};
use regraft_rewrite::{Change, Hints, Proposal, Rewrites, proposals, proposers};
use rustc_hash::FxBuildHasher;

use crate::corpus::Fix;
use crate::difference::Difference;

/// A fix that changes more statements is out of any proposal's reach.
const MOST_PLACES: usize = 6;
/// The lines of a longer statement are left out, to save time.
const MOST_LINES: usize = 4;

pub(crate) struct Offer {
    pub rewrites: Rewrites,
    pub groups: Vec<Group>,
}

/// One proposer's proposals at one point.
pub(crate) struct Group {
    pub target: PointId,
    pub proposals: Vec<Proposal>,
    pub is_fix: Vec<bool>,
}

impl Offer {
    pub(crate) fn new(fix: &Fix, difference: &Difference) -> Option<Self> {
        let program = Program::new(
            vec![fix.file(&fix.old)],
            Level::All,
            PointOptions::default(),
        );
        let rewrites = Rewrites::new(program.ok()?.into()).with_hints(Hints::new(&fix.tests, []));
        let program = rewrites.program();
        let [old, new] = [&fix.old, &fix.new].map(|it| sum(&Vec::from_iter(tokens(it.as_bytes()))));
        let is_fix = |proposal: &Proposal| {
            let changes = proposal
                .patch
                .edits()
                .iter()
                .map(|it| Change::of(it, program));
            let made = changes.fold(old, |total, it| {
                total.wrapping_add(sum(&it.new)).wrapping_sub(sum(&it.old))
            });
            made == new && {
                let variant = proposal.patch.apply_tidily(program);
                difference.is_made_by(&variant.files(program.files())[0])
            }
        };
        let (places, mut groups) = (difference.places(), Vec::new());
        for target in points(program, &places[..places.len().min(MOST_PLACES)]) {
            let is_here = |level| program.points_at(level).contains(&target.index());
            for proposer in proposers()
                .into_iter()
                .filter(|it| is_here(it.best_case().level) && !it.best_case().invents_name)
            {
                let proposals = proposals(proposer, &rewrites, target);
                let is_fix = proposals.iter().map(is_fix).collect();
                groups.push(Group {
                    target,
                    proposals,
                    is_fix,
                });
            }
        }
        groups.retain(|it| !it.proposals.is_empty());
        Some(Self { rewrites, groups })
    }

    /// The proposals that are the fix.
    pub(crate) fn fixes(&self) -> impl Iterator<Item = &Proposal> {
        let all = self
            .groups
            .iter()
            .flat_map(|it| it.proposals.iter().zip(&it.is_fix));
        all.filter(|it| *it.1).map(|it| it.0)
    }
}

/// Some statements, and their own lines.
fn points(program: &Program, places: &[usize]) -> Vec<PointId> {
    let own_lines = |&place: &usize| Some(program.structure(0)?.own_lines(place));
    let lines = places.iter().filter_map(own_lines);
    let lines = Vec::from_iter(
        lines
            .filter(|it| it.clone().count() <= MOST_LINES)
            .flatten(),
    );
    let points = program.points().iter().enumerate();
    let points = points.filter(|(_, point)| match point.statement {
        Some(statement) => places.contains(&statement),
        None => lines.contains(&point.first_line),
    });
    points.map(|(index, _)| PointId::new(index)).collect()
}

/// A hash of tokens in any order, without those that [`Difference`] may overlook. Since it adds up,
/// an edit's effect on it is known without applying the edit.
fn sum(tokens: &[&[u8]]) -> u64 {
    let (mut sum, mut at) = (0_u64, 0);
    let mut is_raising = false;
    while let Some(&token) = tokens.get(at) {
        let is_class = |at: usize| tokens[at] == b"raise" || tokens[at] == b".";
        is_raising = token == b"raise" || is_raising && (is_class(at) || is_class(at - 1));
        at += 1;
        if is_raising && tokens.get(at).is_some_and(|it| it == b"(") {
            at += bracketed(&tokens[at..]);
        }
        let is_text = Class::of(token) == Class::String && token.len() >= content(token).len() + 6;
        if !is_text && !matches!(token, b"(" | b")" | b"," | b"pass" | b"else" | b":") {
            sum = sum.wrapping_add(FxBuildHasher.hash_one(content(token)));
        }
    }
    sum
}

/// How many tokens there are from an opening parenthesis to its partner.
fn bracketed(tokens: &[&[u8]]) -> usize {
    let mut depth = 0;
    let inner = tokens.iter().take_while(|it| {
        depth += i32::from(**it == b"(") - i32::from(**it == b")");
        depth > 0
    });
    inner.count() + 1
}
