//! One search, from its seed to its record.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, ensure};
use regraft_core::patch::Patch;
use regraft_report::record::{HistoryPoint, Repair, RepairClass, Status, Trial};
use regraft_search::{
    End, Evaluation, Evaluator, Event, Judgement, SearchResult, Task, minimise, stream_for,
};

use super::census;
use super::prepare::Cell;
use super::sample::run_sample;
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
        cpu_s: None,
        note: String::new(),
        tokens: None,
        log: Vec::new(),
    }
}

/// Fills in `trial` by searching `task`.
pub(super) fn search(
    mut trial: Trial,
    cell: &Cell,
    task: &Task,
    census_edit: &(dyn Fn() + Sync),
) -> Result<Trial> {
    let (key, settings, program) = (&cell.spec.key, &cell.spec.settings, task.program());
    let (space, engine) = (task.space()?, task.engine()?);
    // Without the axes, so that cells which differ in one setting make the same draws.
    let identity = [
        &cell.applied.identity.stream,
        &key.level,
        &key.algorithm,
        &trial.seed.to_string(),
    ];
    let identity = identity.map(String::as_str).join("\n");
    let budget = match cell.record.is_census() {
        true => cell.census_edits,
        false => settings.budget as usize,
    };
    let on_event = |event: Event| {
        if cell.record.is_census() && matches!(event, Event::Evaluating(..)) {
            census_edit();
        }
    };
    let mut evaluator = Evaluator::new(task, budget)?.with_events(&on_event);
    let (started, mut stream) = (Instant::now(), stream_for(&identity));
    let found =
        (cell.spec.strategy).search(task, &settings.options, &mut evaluator, &mut stream)?;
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
    let best = found.steps.last().cloned().unwrap_or(evaluator.original());
    trial.best_fitness = Some(best.failing as f64);
    (trial.patch, trial.diff) = (best.patch.to_text(program), best.patch.to_diff(program));
    trial.history = Vec::from_iter(found.steps.iter().map(|step| HistoryPoint {
        evaluation: step.evaluation as u64,
        fitness: step.values.first().copied().unwrap_or(step.failing as f64),
        patch: step.patch.to_text(program),
    }));
    trial.census = cell
        .record
        .is_census()
        .then(|| census::record(space, evaluator.log(), &cell.spec.budgets));
    trial.sample = run_sample(&identity, evaluator.log(), settings.sample, program, engine)?;
    if !settings.is_repair() {
        conclude_improvement(&mut trial, &evaluator, &found)?;
        return Ok(trial);
    }
    let mut repair = Patch::default();
    if trial.status == Status::Repaired {
        // A strategy may be anyone's, so it is not taken at its word.
        let is_proof = |it: &Evaluation| it.patch == best.patch && it.verdict.is_below(1);
        ensure!(
            evaluator.log().iter().any(is_proof) || task.passes(best.patch.apply(program))?,
            "`{}` claims a repair, but the patch of its last step does not pass the tests",
            key.algorithm
        );
        repair = minimise(&best.patch, program, engine)?;
        trial.repair = Some(classify(&repair, task)?);
    }
    trial.findings = findings::of_repair(&evaluator, &found, &repair)?;
    Ok(trial)
}

fn classify(patch: &Patch, task: &Task) -> Result<Repair> {
    let (oracle, program) = (task.oracle()?, task.program());
    let variant = patch.apply(program);
    Ok(Repair {
        patch: patch.to_text(program),
        diff: patch.to_diff(program),
        identity: oracle.identity(&variant),
        class: match oracle.judge(&variant, program)? {
            Judgement::KnownFix => RepairClass::SameTree,
            Judgement::Passes => RepairClass::WholeSuite,
            Judgement::Fails(_) => RepairClass::SelectedTests,
        },
        held_out: oracle.held_out(&variant)?,
    })
}

/// Replaces what the search made of its best patch by what new measurements show.
fn conclude_improvement(
    trial: &mut Trial,
    evaluator: &Evaluator,
    found: &SearchResult,
) -> Result<()> {
    let (best, program) = (
        findings::of_improvement(evaluator, found)?,
        evaluator.space().program(),
    );
    trial.best_fitness = match best.findings.changes.first() {
        Some(change) if best.is_gain => Some(change.after),
        Some(change) => Some(change.before),
        None => evaluator.original().values.first().copied(),
    };
    if best.is_gain {
        trial.status = Status::Improved;
    }
    (trial.patch, trial.diff) = (best.patch.to_text(program), best.patch.to_diff(program));
    trial.findings = best.findings;
    Ok(())
}
