//! Weights that lead a search to where the cost arises.

use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::source::{Point, PointId, Program};
use regraft_core::weights::Weights;
use regraft_engine::{Baseline, Cost, Engine, Meters};

use super::{Basis, Goal};

/// The share of the draws that is spread evenly. The cause of a cost, such as a missing `break`,
/// may itself be cheap.
const EVEN_SHARE: f64 = 0.25;

/// Weights by what each point costs in the goal's first fitness: time, memory or, for a value
/// that does not vary, executions. A point costs as much as the dearest of its lines, with all
/// that this calls, and one that no test executes gets no weight.
///
/// Weights that the subject gives its lines stand in for the profile. Where the tests cannot be
/// profiled, as with a command, the points that they may execute weigh the same. For a fitness of
/// the text all points do, but for those that hold doctests.
pub(crate) fn profile_weights(
    engine: &Engine,
    baseline: &Baseline,
    program: &Program,
    goal: &Goal,
) -> Result<Weights> {
    let (coverage, profile) = (baseline.coverage(), |cost| {
        Meters::new(engine).profile(cost)
    });
    let mut lines = match goal.fitnesses.first().map(|it| it.basis()) {
        _ if !coverage.weights.is_empty() => coverage.weights.iter().copied().collect(),
        None | Some(Basis::Text) => return without_doctests(program),
        Some(Basis::Run) => profile(Cost::Executions)?,
        Some(Basis::Memory) => profile(Cost::Memory)?,
        Some(Basis::Timed) => profile(Cost::Time)?,
    };
    let mut unprofiled = Vec::from_iter(coverage.at_import.iter());
    unprofiled.retain(|line| program.structure(line.file).is_none());
    if lines.is_empty() {
        unprofiled.extend(coverage.tests.values().flat_map(|it| it.iter()));
    }
    if coverage.weights.is_empty() {
        lines.extend(unprofiled.into_iter().map(|line| (line, 0.0)));
    }
    by_cost(program, &lines).map_or_else(|| without_doctests(program), Ok)
}

/// To delete a test is no way to shrink a program.
fn without_doctests(program: &Program) -> Result<Weights> {
    let weights = program.points().iter().enumerate().map(|(index, point)| {
        let has_prompt = program
            .text(PointId::new(index))
            .windows(4)
            .any(|it| it == b">>> ");
        f64::from(!(has_prompt && program.structure(point.file).is_some()))
    });
    Weights::new(weights.collect())
}

fn by_cost(program: &Program, lines: &BTreeMap<Location, f64>) -> Option<Weights> {
    let cost = |point: &Point| {
        let file = point.file;
        let [first, last] = [point.first_line, point.last_line].map(|line| Location { file, line });
        let costs = lines.range(first..=last).map(|(_, cost)| *cost);
        (lines.contains_key(&first)).then(|| costs.fold(0.0, f64::max))
    };
    let costs = Vec::from_iter(program.points().iter().map(cost));
    let executed = costs.iter().flatten().count() as f64;
    let total = costs.iter().flatten().sum::<f64>().max(f64::MIN_POSITIVE);
    let weight = |cost: f64| EVEN_SHARE / executed + (1.0 - EVEN_SHARE) * cost / total;
    Weights::new(costs.iter().map(|it| it.map_or(0.0, weight)).collect()).ok()
}
