//! Weights that lead a search to where the cost arises.

use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::runner::{Baseline, Cost, Engine, Meters};
use regraft_core::source::{Point, Program};
use regraft_core::weights::Weights;

use super::{Basis, Goal};

/// The share of the draws that is spread evenly. The cause of a cost, such as a missing `break`,
/// may itself be cheap.
const EVEN_SHARE: f64 = 0.25;

/// Weights by what each point costs in the goal's first fitness: time, memory or, for a value
/// that does not vary, executions. A point costs as much as the dearest of its lines, with all
/// that this calls, and one that no test executes gets no weight.
///
/// Where the tests cannot be profiled, as with a command, the points that they cover weigh the
/// same. Without coverage, and for a fitness of the text, all points do.
pub fn profile_weights(
    engine: &Engine,
    baseline: &Baseline,
    program: &Program,
    goal: &Goal,
) -> Result<Weights> {
    let uniform = Weights::uniform(program.points().len());
    let cost = match goal.fitnesses.first().map(|it| it.basis()) {
        None | Some(Basis::Text) => return Ok(uniform),
        Some(Basis::Run) => Cost::Executions,
        Some(Basis::Memory) => Cost::Memory,
        Some(Basis::Timed) => Cost::Time,
    };
    let mut lines = Meters::new(engine).profile(cost)?;
    if lines.is_empty() {
        let covered = baseline.coverage().tests.values().flat_map(|it| it.iter());
        lines.extend(covered.map(|line| (line, 1.0)));
    }
    Ok(by_cost(program, &lines).unwrap_or(uniform))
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
