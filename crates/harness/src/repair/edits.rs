//! The edits to try at one suspect, each with its chance of being the fix if the fault is there.
//!
//! The chances are rough shares of one-place fixes: most change an expression, and about one in
//! twenty each deletes a statement, moves one, or adds one that the file has already.

use std::sync::Arc;

use regraft_core::patch::{Edit, Patch, Side};
use regraft_core::source::{Level, PointId, Statement, StatementKind, Structure};
use regraft_localise::Suspect;

use super::code::{Code, points_of};
use super::copies;

/// Hardly any rewrite is likelier. One that is comes a little late.
const REWRITE: f64 = 0.05;
const DELETE: f64 = 0.03;
/// For a move past one statement. It falls with the square of the distance.
const MOVE: f64 = 0.015;
const SWAP: f64 = 0.004;
const UNWRAP: f64 = 0.006;
/// The most statements that one is moved past.
const REACH: usize = 24;
/// What is left of a chance for an edit of a definition or an import as a whole.
const OF_DEFINITION: f64 = 0.1;
/// Likewise for a deletion that leaves `if x: pass`, where a person would delete the `if`.
const OF_WHOLE_BODY: f64 = 0.1;
/// Likewise for a line of a file whose statements can be edited.
const OF_LINE: f64 = 0.2;

pub(super) struct Proposal {
    pub patch: Patch,
    pub level: Level,
    pub family: String,
    pub drops_behaviour: bool,
    pub chance: f64,
}

impl Proposal {
    pub(super) fn new(
        level: Level,
        family: &str,
        chance: f64,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        Self {
            patch: edits.into_iter().collect(),
            level,
            family: family.into(),
            drops_behaviour: matches!(family, "delete" | "unwrap" | "replace"),
            chance,
        }
    }
}

/// The likeliest first.
pub(super) type Proposals = Box<dyn Iterator<Item = Proposal>>;

/// A way of making proposals. Each is asked only when the search gets to its likeliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Rewrites,
    Statements,
    StatementCopies,
    Lines,
    LineCopies,
}

impl Source {
    pub(super) const ALL: [Self; 5] = [
        Self::Rewrites,
        Self::Statements,
        Self::StatementCopies,
        Self::Lines,
        Self::LineCopies,
    ];

    pub(super) fn level(self) -> Level {
        match self {
            Self::Rewrites => Level::Expression,
            Self::Statements | Self::StatementCopies => Level::Statement,
            Self::Lines | Self::LineCopies => Level::Line,
        }
    }

    /// The chance of its likeliest proposal, at most.
    pub(super) fn ceiling(self, suspect: &Suspect) -> f64 {
        self.share(suspect)
            * match self {
                Self::Rewrites => REWRITE,
                Self::Statements | Self::Lines => DELETE,
                Self::StatementCopies | Self::LineCopies => copies::LIKELIEST,
            }
    }

    pub(super) fn proposals(self, code: &Code, suspect: &Suspect) -> Proposals {
        let structure = code.structures[suspect.file].as_ref();
        let statement = structure.map(Structure::statements).zip(suspect.statement);
        let node = statement.map(|(nodes, number)| &nodes[number]);
        let points = points_of(code.program(self.level()), suspect.file);
        let lines = (suspect.lines.clone()).map(|line| line as usize - 1);
        let lines = lines.filter(|&line| points.get(line).is_some_and(|&it| has_code(code, it)));
        let mut proposals = match (self, statement) {
            _ if node.is_some_and(|node| node.kind == StatementKind::Text) => Vec::new(),
            (Self::Rewrites, Some((_, number))) => return rewrites(code, points[number]),
            (Self::Statements, Some((nodes, number))) => of_statement(nodes, &points, number),
            (Self::StatementCopies, Some((nodes, number))) => {
                copies::of_statements(&code.statements, nodes, &points, number)
            }
            (Self::Lines, _) => lines
                .flat_map(|line| of_line(code, &points, line))
                .collect(),
            (Self::LineCopies, _) => lines
                .flat_map(|it| copies::of_lines(code, &points, it))
                .collect(),
            (_, None) => Vec::new(),
        };
        let share = self.share(suspect)
            * if node.is_some_and(is_definition) {
                OF_DEFINITION
            } else {
                1.0
            };
        proposals.iter_mut().for_each(|it| it.chance *= share);
        proposals.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        Box::new(proposals.into_iter())
    }

    fn share(self, suspect: &Suspect) -> f64 {
        match (self.level(), suspect.statement) {
            (Level::Line, Some(_)) => OF_LINE,
            _ => 1.0,
        }
    }
}

fn rewrites(code: &Code, point: PointId) -> Proposals {
    let rewrites = Arc::clone(&code.rewrites);
    Box::new((0..).map_while(move |place| {
        let candidate = rewrites.candidates(point).get(place)?;
        Some(Proposal {
            patch: Patch::from_iter([candidate.edit()]),
            level: Level::Expression,
            family: candidate.family.to_string(),
            // Whether a guard or an early exit takes anything away shows in the passing tests.
            drops_behaviour: candidate.drops_clause,
            chance: candidate.weight(),
        })
    }))
}

pub(super) fn is_definition(node: &Statement) -> bool {
    matches!(
        node.kind,
        StatementKind::Function | StatementKind::Class | StatementKind::Import
    )
}

/// Whether a line is neither blank nor a comment of a Python file.
pub(super) fn has_code(code: &Code, line: PointId) -> bool {
    let file = &code.lines.files()[code.lines.points()[line.index()].file];
    match code.lines.text(line).trim_ascii().first() {
        Some(b'#') => !file.is_python(),
        first => first.is_some(),
    }
}

fn of_statement(nodes: &[Statement], points: &[PointId], number: usize) -> Vec<Proposal> {
    let (node, target) = (&nodes[number], points[number]);
    let proposal = |family, chance, edits: &[Edit]| {
        Proposal::new(Level::Statement, family, chance, edits.iter().cloned())
    };
    let fills = |parent: usize| parent + 1 == number && nodes[parent].end == node.end;
    let share = if node.parent.is_some_and(fills) {
        OF_WHOLE_BODY
    } else {
        1.0
    };
    let mut proposals = vec![proposal(
        "delete",
        share * DELETE,
        &[Edit::Delete { target }],
    )];
    let inner = Vec::from_iter((number + 1..node.end).filter(|&it| nodes[it].block == number + 1));
    if !inner.is_empty() && !is_definition(node) {
        let body = inner.iter().map(|&it| Edit::Insert {
            target,
            ingredient: points[it],
            side: Side::Before,
        });
        let edits = Vec::from_iter(body.chain([Edit::Delete { target }]));
        proposals.push(proposal("unwrap", UNWRAP, &edits));
    }
    if node.kind == StatementKind::Elif {
        return proposals;
    }
    let is_place = |&other: &usize| {
        let there = &nodes[other];
        there.function == node.function
            && !matches!(there.kind, StatementKind::Text | StatementKind::Elif)
            && (there.function.is_some() || there.parent == node.parent)
    };
    let earlier = (0..number).rev().filter(is_place).take(REACH);
    let later = (node.end..nodes.len()).filter(is_place).take(REACH);
    let [earlier, later] = [Vec::from_iter(earlier), Vec::from_iter(later)];
    for (others, past) in [(earlier, Side::Before), (later, Side::After)] {
        let mut siblings = 0_u32;
        for (distance, other) in (1_u32..).zip(others) {
            let there = &nodes[other];
            // Statements in the same block are the usual places, however much is nested in them.
            let is_sibling = there.block == node.block;
            siblings += u32::from(is_sibling);
            let far = f64::from(if is_sibling { siblings } else { distance + 1 }).powi(2);
            let moving = |side| Edit::moving(target, points[other], side);
            if is_sibling {
                proposals.push(proposal("move", MOVE / far, &moving(past)));
            } else {
                let sides = [Side::Before, Side::After].into_iter();
                let sides = sides.filter(|&side| side == Side::Before || !there.kind.is_jump());
                proposals.extend(sides.map(|side| proposal("move", MOVE / far, &moving(side))));
            }
            let is_apart = there.end <= number || other > number;
            if is_apart && (siblings > 1 || !is_sibling) {
                proposals.push(proposal(
                    "swap",
                    SWAP / far,
                    &Edit::swapping(target, points[other]),
                ));
            }
        }
    }
    proposals
}

fn of_line(code: &Code, points: &[PointId], line: usize) -> Vec<Proposal> {
    let target = points[line];
    let mut proposals = vec![Proposal::new(
        Level::Line,
        "delete",
        DELETE,
        [Edit::Delete { target }],
    )];
    let is_place = |it: &&PointId| has_code(code, **it);
    let earlier = Vec::from_iter(points[..line].iter().rev().filter(is_place).take(REACH));
    let later = Vec::from_iter(points[line + 1..].iter().filter(is_place).take(REACH));
    for (others, past) in [(earlier, Side::Before), (later, Side::After)] {
        for (distance, &other) in (1_u32..).zip(others) {
            let far = f64::from(distance).powi(2);
            let moving = Edit::moving(target, other, past);
            proposals.push(Proposal::new(Level::Line, "move", MOVE / far, moving));
            proposals.push(Proposal::new(
                Level::Line,
                "swap",
                SWAP / far,
                Edit::swapping(target, other),
            ));
        }
    }
    proposals
}
