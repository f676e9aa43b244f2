//! The edits to try at one point, each with the features by which it is ranked.

mod copies;
mod imports;
mod lines;
mod rewrites;
mod saved;
mod siblings;
mod statements;

use regraft_core::patch::{Edit, Patch};
use regraft_core::source::{Level, PointId, Program, Statement, StatementKind};

use crate::features::Features;
use crate::rewrites::Rewrites;

/// The most statements or lines that one is moved past.
const REACH: usize = 24;

/// A way of making proposals. It registers itself with `inventory::submit!`.
pub trait Proposer: Sync {
    /// Orders the proposers, so that a seed means the same in every build.
    fn name(&self) -> &'static str;

    /// The features of the likeliest proposal that it can make, and so its level. It is asked for
    /// its proposals only when a search gets to that.
    fn best_case(&self) -> Features;

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal>;
}

inventory::collect!(&'static dyn Proposer);

pub fn proposers() -> Vec<&'static dyn Proposer> {
    let mut all = Vec::from_iter(inventory::iter::<&dyn Proposer>().copied());
    all.sort_by_key(|it| it.name());
    all
}

pub struct Proposal {
    pub patch: Patch,
    pub features: Features,
    /// Whether it takes code away.
    pub drops_behaviour: bool,
    /// Whether it must be built, in a program whose other edits need not be.
    pub needs_build: bool,
}

impl Proposal {
    fn new(
        level: Level,
        rule: &'static str,
        distance: u32,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let mut features = Features::new(rule, level);
        features.distance = distance;
        Self {
            patch: edits.into_iter().collect(),
            features,
            drops_behaviour: matches!(rule, "delete" | "unwrap" | "replace"),
            needs_build: false,
        }
    }
}

/// What a proposer offers at a target, with all the features.
pub fn proposals(proposer: &dyn Proposer, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
    let mut all = proposer.propose(rewrites, target);
    let is_guarded =
        || (rewrites.unit(target)).is_some_and(|(unit, it)| unit.deletion(it).is_some());
    all.retain_mut(|it| {
        if rewrites.units().is_some() && it.features.level != Level::Expression {
            it.needs_build = it.features.rule != "delete" || !is_guarded();
        }
        let features = located(it.features, rewrites.program(), target);
        features.map(|features| it.features = features).is_some()
    });
    all
}

/// Fills in the features that depend only on the target. None if it is text, and not code.
pub fn located(mut features: Features, program: &Program, target: PointId) -> Option<Features> {
    let point = program.point(target);
    let structure = program.structure(point.file);
    let statement = structure.and_then(|structure| {
        Some(&structure.statements()[point.statement.or(structure.at(point.first_line))?])
    });
    features.has_statements = structure.is_some();
    features.at_definition = statement.is_some_and(is_definition);
    let is_text = statement.is_some_and(|it| it.kind == StatementKind::Text);
    (!is_text && has_code(program, target)).then_some(features)
}

fn is_definition(statement: &Statement) -> bool {
    use StatementKind::{Class, Function, Import};
    matches!(statement.kind, Function | Class | Import)
}

fn has_code(program: &Program, point: PointId) -> bool {
    let file = &program.files()[program.point(point).file];
    file.language().has_code(program.text(point))
}

/// A statement among those of its file.
struct InFile<'a> {
    statements: &'a [Statement],
    /// The point of each statement that is one.
    points: Vec<Option<PointId>>,
    number: usize,
}

impl<'a> InFile<'a> {
    fn new(program: &'a Program, target: PointId) -> Option<Self> {
        let point = program.point(target);
        let statements = program.structure(point.file)?.statements();
        let mut points = vec![None; statements.len()];
        for other in program
            .points_of(point.file, Level::Statement)
            .map(PointId::new)
        {
            points[program.point(other).statement?] = Some(other);
        }
        Some(Self {
            statements,
            points,
            number: point.statement?,
        })
    }
}

/// The lines of a line's file, and its position among them.
fn lines_around(program: &Program, target: PointId) -> (Vec<PointId>, usize) {
    let point = program.point(target);
    let lines = program.points_of(point.file, Level::Line).map(PointId::new);
    (lines.collect(), point.number)
}
