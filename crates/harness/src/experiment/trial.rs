//! One search, from its seed to its record.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;
use regraft_core::patch::Patch;
use regraft_engine::Engine;
use regraft_report::record::{Status, Step, Trial};
use regraft_search::{End, Evaluator, Space, minimise, stream_for};

use super::classify::Classifier;
use super::prepare::Cell;
use super::sample::run_sample;
use super::{census, improvement};
use crate::improve::findings;

/// A trial that has searched nothing.
pub(super) fn unsearched(cell: &Cell, seed: u64, engine: &str) -> Trial {
    Trial {
        cell: cell.spec.key.clone(),
        seed,
        status: Status::BaselineTimeout,
        evaluations: 0,
        compiled: 0,
        best_fitness: None,
        patch: String::new(),
        diff: String::new(),
        wall_s: 0.0,
        history: Vec::new(),
        engine: engine.to_owned(),
        decided_by: BTreeMap::new(),
        overturned: 0,
        sample: Vec::new(),
        repair: None,
        census: None,
        findings: Default::default(),
    }
}

/// Fills in `trial` by searching `space`.
pub(super) fn search(
    mut trial: Trial,
    cell: &Cell,
    space: &Space,
    engine: &Engine,
    classifier: &Classifier,
    census_edit: &(dyn Fn(usize) + Sync),
) -> Result<Trial> {
    let (key, settings, program) = (&cell.spec.key, &cell.spec.settings, space.program());
    // Without the axes, so that cells which differ in one setting make the same draws.
    let identity = [
        &cell.stream,
        &key.level,
        &key.algorithm,
        &trial.seed.to_string(),
    ];
    let identity = identity.map(String::as_str).join("\n");
    let budget = match key.is_census() {
        true => space.size(),
        false => settings.budget as usize,
    };
    let mut evaluator = Evaluator::new(engine, program, budget).with_goal(settings.goal())?;
    if key.is_census() {
        evaluator = evaluator.with_progress(census_edit);
    }
    let (algorithm, mut stream) = (cell.spec.algorithm, stream_for(&identity));
    let started = Instant::now();
    let found = algorithm.search(&settings.parameters, space, &mut stream, &mut evaluator)?;
    trial.wall_s = started.elapsed().as_secs_f64();

    trial.status = match found.end {
        End::Repaired => Status::Repaired,
        End::Exhausted => Status::Exhausted,
        _ => Status::Budget,
    };
    for evaluation in evaluator.log() {
        let verdict = &evaluation.verdict;
        trial.evaluations += 1;
        trial.compiled += u64::from(verdict.compiles());
        trial.overturned += u64::from(verdict.was_overturned());
        *trial
            .decided_by
            .entry(verdict.decider().to_string())
            .or_default() += 1;
    }
    let last = found.steps.last();
    let best = last.map_or_else(Patch::default, |step| step.patch.clone());
    trial.best_fitness = Some(last.map_or(evaluator.initial_fitness(), |it| it.failing) as f64);
    trial.patch = best.to_text(program);
    trial.diff = super::diff_text(&best, program);
    trial.history = Vec::from_iter(found.steps.iter().map(|step| Step {
        evaluation: step.evaluation as u64,
        fitness: step.values.first().copied().unwrap_or(step.failing as f64),
        patch: step.patch.to_text(program),
    }));
    trial.census =
        (key.is_census()).then(|| census::record(space, evaluator.log(), &cell.spec.budgets));
    trial.sample = run_sample(&identity, evaluator.log(), settings.sample, program, engine)?;
    if !settings.is_repair() {
        improvement::conclude(&mut trial, &evaluator, &found, program)?;
        return Ok(trial);
    }
    let mut repair = Patch::default();
    if trial.status == Status::Repaired {
        repair = minimise(&best, program, engine)?;
        trial.repair = Some(classifier.classify(&repair, program)?);
    }
    trial.findings = findings::of_repair(&evaluator, &found, &repair, program)?;
    Ok(trial)
}
