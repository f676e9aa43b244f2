//! One search, from its seed to its record.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use regraft_core::patch::Patch;
use regraft_core::source::Program;
use regraft_engine::{Account, Machine};
use regraft_report::record::{
    Fate, HistoryPoint, Logged, Repair, RepairClass, Status, Tokens, Trial,
};
use regraft_search::{
    End, Evaluation, Evaluator, Event, Judgement, SearchResult, Task, minimise, stream_for,
};
use regraft_technique::{Context, REPLIES, RunningOperators, Shortfall};

use super::answers::Answers;
use super::census;
use super::matrix::CellSpec;
use super::prepare::Cell;
use super::sample::{fate, run_sample};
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

/// What all the trials of a run share.
pub(super) struct Surroundings<'a> {
    pub machine: &'a Machine,
    pub answers: &'a Answers<'a>,
    /// The results folder.
    pub dir: &'a Path,
    /// Called for each edit that a census tries.
    pub census_edit: &'a (dyn Fn() + Sync),
}

/// Fills in `trial` by searching `task`.
pub(super) fn search(
    mut trial: Trial,
    cell: &Cell,
    task: &Task,
    around: &Surroundings,
) -> Result<Trial> {
    let CellSpec {
        key, row, settings, ..
    } = &cell.spec;
    // Without the axes, so that cells which differ in one setting make the same draws.
    let identity = [
        &cell.applied.identity.stream,
        &key.level,
        row.stream(),
        &trial.seed.to_string(),
    ];
    let identity = identity.join("\n");
    let account = settings.is_charged(&row.technique).then(Account::default);
    let isolated = account.as_ref().map(|_| task.isolated()).transpose()?;
    let log = log_path(around.dir, &trial);
    let context = Context {
        task: isolated.as_ref().unwrap_or(task),
        machine: around.machine,
        options: &settings.options,
        row: &row.name,
        fault: &key.fault,
        seed: trial.seed,
        budget: settings.budget,
        max_time: settings.max_time,
        account: account.as_ref(),
        answers: &around.answers.of(cell),
        replies: &around.dir.join(REPLIES),
        log: &log,
    };
    let operators = RunningOperators::start(&settings.python_operators, &context)?;
    let context = Context {
        task: &operators.task,
        ..context
    };
    let budget = match cell.record.is_census() {
        true => cell.census_edits,
        false => settings.budget.map_or(usize::MAX, |it| it as usize),
    };
    let on_event = |event: Event| {
        if cell.record.is_census() && matches!(event, Event::Evaluating(..)) {
            (around.census_edit)();
        }
    };
    let mut evaluator = Evaluator::new(context.task, budget)?
        .with_max_time(settings.max_time.unwrap_or(f64::INFINITY))
        .with_events(&on_event);
    let started = Instant::now();
    let finish = (row.technique).run(&context, &mut evaluator, &mut stream_for(&identity));
    trial.wall_s = started.elapsed().as_secs_f64();
    trial.cpu_s = account.as_ref().map(Account::seconds);
    let finish = operators.check().and(finish)?;

    let is_late = (trial.cpu_s.zip(settings.max_time)).is_some_and(|(spent, most)| spent >= most);
    trial.status = match (finish.found.end, finish.shortfall) {
        (End::Repaired, _) => Status::Repaired,
        (_, Some(Shortfall::OutOfTime)) => Status::Time,
        (_, Some(Shortfall::Failed)) => Status::Failed,
        (_, Some(Shortfall::NoPatch)) => Status::NoPatch,
        (_, Some(Shortfall::Rejected)) => Status::Rejected,
        _ if is_late && evaluator.spent() < budget => Status::Time,
        (End::Exhausted, _) => Status::Exhausted,
        _ => Status::Budget,
    };
    if trial.status == Status::Failed {
        let (fault, why, log) = (&key.fault, &finish.note, log.display());
        (row.first_failure).call_once(|| {
            tracing::warn!("{row} fails on {fault}: {why}. What it said is in {log}")
        });
    }
    trial.note = finish.note;
    trial.tokens = finish.usage.map(|it| Tokens {
        requests: it.requests,
        prompt: it.prompt_tokens,
        completion: it.completion_tokens,
    });
    record(trial, cell, task, &identity, &evaluator, &finish.found)
}

/// Where a user's program has its output kept. That is outside the store, which may be published.
fn log_path(dir: &Path, trial: &Trial) -> PathBuf {
    const LONGEST: usize = 200;
    let id = trial.cell.trial_id(trial.seed);
    let name = id.replace(
        |it: char| !it.is_ascii_alphanumeric() && !"-=".contains(it),
        "_",
    );
    dir.join(format!(
        "logs/{}.log",
        &name[name.len().saturating_sub(LONGEST)..]
    ))
}

/// Adds what the search evaluated and found. Judging that is at no trial's expense.
fn record(
    mut trial: Trial,
    cell: &Cell,
    task: &Task,
    identity: &str,
    evaluator: &Evaluator,
    found: &SearchResult,
) -> Result<Trial> {
    let (key, settings, program) = (&cell.spec.key, &cell.spec.settings, task.program());
    let (space, engine) = (task.space()?, task.engine()?);
    if settings.log {
        let total = trial.cpu_s.unwrap_or(0.0);
        trial.log = Vec::from_iter(evaluator.log().iter().map(|it| logged(it, total, program)));
    }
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
    trial.sample = run_sample(identity, evaluator.log(), settings.sample, program, engine)?;
    if !settings.is_repair() {
        conclude_improvement(&mut trial, evaluator, found)?;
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
        // A patch that was offered whole is judged whole.
        repair = match cell.spec.row.technique.draws_edits() {
            true => minimise(&best.patch, program, engine)?,
            false => best.patch.clone(),
        };
        trial.repair = Some(classify(&repair, task)?);
    }
    trial.findings = findings::of_repair(evaluator, found, &repair)?;
    Ok(trial)
}

/// An evaluation with no time of its own came after a tool had spent all of `total`.
fn logged(evaluation: &Evaluation, total: f64, program: &Program) -> Logged {
    let verdict = &evaluation.verdict;
    Logged {
        edit: evaluation.patch.to_text(program),
        outcome: match (verdict.count(), verdict.fitness().is_finite()) {
            (Some(0), _) => Fate::Passed.to_string(),
            (Some(_), _) => Fate::FailedTests.to_string(),
            (None, true) => "stopped".into(),
            (None, false) => fate(verdict).to_string(),
        },
        fitness: Some(verdict.fitness()).filter(|it| it.is_finite()),
        cpu_s: evaluation.charged.unwrap_or(total),
    }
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
