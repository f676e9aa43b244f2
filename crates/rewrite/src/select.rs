//! Turns drafts into candidates: the best that parse, one for each syntax tree.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use regraft_core::patch::{Place, Rewrite, Side};
use regraft_core::source::{Point, PointId};
use regraft_core::syntax::Role;

use crate::candidate::{RewriteCandidate, Schema, Usage};
use crate::context::Site;
use crate::drafts::{Draft, Target, merit};
use crate::family::Family;

const MAX_CANDIDATES: usize = 3000;

/// The text that may be parsed for one statement, which gives a very long one fewer candidates.
const MAX_PARSED_BYTES: usize = 16 << 20;

/// The merit of all the changes that are not candidates, which takes its share of the weight.
pub(crate) const MERIT_OF_THE_REST: f64 = 15.0;

pub(super) fn candidates(
    site: &Site,
    target: PointId,
    point: &Point,
    mut drafts: Vec<(&Family, Draft)>,
) -> Vec<RewriteCandidate> {
    drafts.sort_by(|(_, one), (_, other)| other.merit().total_cmp(&one.merit()));
    let selector = Selector {
        site,
        target,
        point,
    };
    let originals = selector.original_trees();
    let mut positions = HashMap::new();
    let (mut candidates, mut parsed_bytes) = (Vec::<RewriteCandidate>::new(), 0);
    for (family, draft) in &drafts {
        let (piece, text) = selector.in_context(&draft.target, &draft.text);
        parsed_bytes += text.len();
        if candidates.len() == MAX_CANDIDATES || parsed_bytes > MAX_PARSED_BYTES {
            break;
        }
        let Some(key) = site
            .syntax
            .tree_hash(&text)
            .map(|tree| (piece, tree))
            .filter(|it| !originals.contains(it))
        else {
            continue;
        };
        if let Some(&position) = positions.get(&key) {
            support(&mut candidates[position], draft);
        } else if let Some(candidate) = selector.candidate(family, draft) {
            positions.insert(key, candidates.len());
            candidates.push(candidate);
        }
    }
    let merit_of = |it: &RewriteCandidate| merit(it.cost, it.likelihood);
    let total = MERIT_OF_THE_REST + candidates.iter().map(merit_of).sum::<f64>();
    (candidates.iter_mut()).for_each(|it| it.weight = merit_of(it) / total);
    candidates.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    candidates
}

/// A change is likelier for each further reason to make it, such as another place that has it.
fn support(candidate: &mut RewriteCandidate, duplicate: &Draft) {
    let share = duplicate.merit() / merit(candidate.cost, 1.0);
    candidate.likelihood += 0.5 * share as f32 * (1.0 - candidate.likelihood);
}

/// The pieces of a statement that are parsed apart, so that a change to a header does not cost
/// a parse of its block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Piece {
    Simple,
    /// Of a compound statement, by its position.
    Root(usize),
    Keyword,
    Guard,
    Beside(Side),
}

struct Selector<'s, 'a> {
    site: &'s Site<'a>,
    target: PointId,
    point: &'s Point,
}

impl Selector<'_, '_> {
    fn original_trees(&self) -> HashSet<(Piece, blake3::Hash)> {
        let (site, statement) = (self.site, self.site.statement);
        let tree = |(piece, text): (Piece, String)| Some((piece, site.syntax.tree_hash(&text)?));
        if statement.kind.is_simple() {
            let whole = site.module.text(&statement.span).to_owned();
            return tree((Piece::Simple, whole)).into_iter().collect();
        }
        let roots = statement.roots.iter().enumerate().map(|(root, node)| {
            let (span, usage) = (node.span.clone(), Usage::Other);
            self.in_context(&Target::Expression { span, usage, root }, node.text())
        });
        roots.filter_map(tree).collect()
    }

    /// A module that parses if the changed piece does.
    fn in_context(&self, target: &Target, text: &str) -> (Piece, String) {
        let (statement, source) = (self.site.statement, &self.site.module.source);
        let syntax = self.site.syntax;
        let splice = |whole: &Range<usize>, part: &Range<usize>| {
            [
                &source[whole.start..part.start],
                text,
                &source[part.end..whole.end],
            ]
            .concat()
        };
        match target {
            Target::Expression { span, .. } | Target::Syntax(span)
                if statement.kind.is_simple() =>
            {
                (Piece::Simple, splice(&statement.span, span))
            }
            Target::Expression { span, root, .. } => {
                let code = splice(&statement.roots[*root].outer, span);
                (
                    Piece::Root(*root),
                    syntax.embed(&code, statement.roots[*root].role),
                )
            }
            // As a name, a keyword parses and is told from the others.
            Target::Syntax(_) => (Piece::Keyword, format!("_{text}")),
            Target::Block => match self.site.indentation(statement) {
                Some("") | None => (Piece::Simple, text.to_owned()),
                Some(indentation) => (Piece::Simple, format!("if 1:\n{indentation}{text}")),
            },
            Target::Guard => (Piece::Guard, syntax.embed(text, Role::Test)),
            // A statement's twin is the same on either side.
            Target::Beside(_) if text == &source[statement.span.clone()] => {
                (Piece::Beside(Side::Before), text.to_owned())
            }
            Target::Beside(side) => (Piece::Beside(*side), text.to_owned()),
        }
    }

    fn candidate(&self, family: &Family, draft: &Draft) -> Option<RewriteCandidate> {
        let (site, point) = (self.site, self.point);
        let part = |span| {
            let span = site.in_file(point, span);
            let [start, end] = [span.start, span.end].map(|offset| offset - point.span.start);
            (Place::Part { start, end }, span)
        };
        let (place, span) = match &draft.target {
            Target::Expression { span, .. } | Target::Syntax(span) => part(span),
            Target::Block => part(&site.statement.span),
            Target::Guard => (Place::Guard, point.span.clone()),
            Target::Beside(side) => (Place::Beside(*side), point.span.clone()),
        };
        let (schema, usage, root) = match draft.target {
            Target::Expression { usage, root, .. } => (family.schema, usage, Some(root)),
            Target::Guard => (Schema::Guard, Usage::Truth, None),
            Target::Syntax(_) | Target::Block | Target::Beside(_) => {
                (Schema::Statement, Usage::Other, None)
            }
        };
        let root = root.map(|root| &site.statement.roots[root]);
        let text = self.site.module.encode(&draft.text)?;
        Some(RewriteCandidate {
            family: family.name,
            drops_clause: family.drops_operands && usage == Usage::Truth,
            needs_build: false,
            schema,
            cost: draft.cost,
            likelihood: draft.likelihood,
            span,
            root: root.map_or(point.span.clone(), |it| site.in_file(point, &it.outer)),
            usage,
            root_usage: root.map_or(usage, |root| Usage::of(root, None)),
            weight: 0.0,
            target: self.target,
            rewrite: Rewrite { place, text },
        })
    }
}
