//! The cells whose fitness is not failing tests, and whose subject passes its tests.

use anyhow::Result;
use regraft_core::source::{PointId, Program};
use regraft_core::weights::Weights;
use regraft_engine::Engine;
use regraft_localise::Weighting;
use regraft_report::record::{Status, Trial};
use regraft_search::{Evaluator, SearchResult, profile_weights};

use super::diff_text;
use super::measurements::Measurements;
use super::prepare::{Applied, Arena};
use super::settings::Settings;
use crate::improve::{self, findings};

/// The weights that take the place of localisation's, if the cell improves. Its subject is
/// profiled once, so that all its trials draw alike, in a resumed run too.
pub(super) fn weights(
    applied: &Applied,
    settings: &Settings,
    arena: &Arena,
    program: &Program,
    measurements: &Measurements,
) -> Result<Option<Weights>> {
    if settings.is_repair() {
        return Ok(None);
    }
    let (goal, points) = (settings.goal(), program.points().len());
    let level = program.level().to_string();
    let details = (goal.names(), level, points, arena.limits);
    let profile = measurements.once(applied.key("profile", &arena.bench, &details), || {
        let engine = Engine::new(&arena.bench, &arena.baseline, &arena.suite)?;
        improve::check(&arena.baseline, &engine, &settings.fitness)?;
        let weights = profile_weights(&engine, &arena.baseline, program, &goal)?;
        Ok(Vec::from_iter(
            (0..points).map(|point| weights.probability(PointId::new(point))),
        ))
    })?;
    Ok(Some(match settings.weights {
        Weighting::Uniform => Weights::uniform(points),
        _ => Weights::new(profile)?,
    }))
}

/// Replaces what the search made of its best patch by what new measurements show.
pub(super) fn conclude(
    trial: &mut Trial,
    evaluator: &Evaluator,
    found: &SearchResult,
    program: &Program,
) -> Result<()> {
    let best = findings::of_improvement(evaluator, found, program)?;
    let original = evaluator.original().values.first().copied();
    trial.best_fitness = match best.findings.changes.first() {
        Some(change) if best.is_gain => Some(change.after),
        Some(change) => Some(change.before),
        None => original,
    };
    if best.is_gain {
        trial.status = Status::Improved;
    }
    trial.patch = best.patch.to_text(program);
    trial.diff = diff_text(&best.patch, program);
    trial.findings = best.findings;
    Ok(())
}
