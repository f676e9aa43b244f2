//! Opens the task of each cell, so that every refusal comes before any trial.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use rayon::prelude::*;
use regraft_core::source::Level;
use regraft_engine::{Machine, release_free_memory};
use regraft_report::record;
use regraft_search::{Measurements, Task};

use super::applied::Applied;
use super::matrix::{CellSpec, Matrix};
use super::settings::IGNORED;
use super::{census, truth};
use crate::improve;

/// Faults measured at once for each job. Much of a baseline may be sleep.
const FAULTS_PER_JOB: usize = 6;

/// A cell that is ready for its trials. A large matrix could not hold every task, so each is opened
/// again, from the stored measurements, when its trials start.
pub(crate) struct Cell<'a> {
    pub spec: CellSpec,
    pub applied: &'a Applied<'a>,
    pub record: record::Cell,
    /// The seconds of its tests, if they exceed its `timeout` even without a patch.
    pub too_slow: Option<f64>,
    /// The edits that it tries, if it is a census.
    pub census_edits: usize,
}

pub(super) fn open(
    applied: &Applied,
    spec: &CellSpec,
    measurements: &Arc<Measurements>,
) -> Result<Task> {
    // Any file has lines, whether or not it parses.
    let protocol = spec.settings.protocol(spec.level.or(Some(Level::Line)));
    Ok(Task::open(
        applied.faulty(),
        protocol,
        Arc::clone(measurements),
    )?)
}

/// Measures every fault, calling `measured` after each. Returns them and their cells in plan order.
pub(crate) fn prepare<'a>(
    matrix: &Matrix,
    applied: &'a [Applied],
    measurements: &Arc<Measurements>,
    machine: &Machine,
    measured: &(dyn Fn() + Sync),
) -> Result<(Vec<record::Fault>, Vec<Cell<'a>>)> {
    let mut specs = vec![Vec::new(); applied.len()];
    for spec in matrix.cells() {
        specs[spec.fault].push(spec);
    }
    let threads = super::threads(applied.len().min(FAULTS_PER_JOB * machine.jobs()))?;
    let refusal = Mutex::new(None);
    let faults = applied.par_iter().zip(specs).with_max_len(1);
    let faults = faults.map(|(applied, specs)| {
        let id = applied.fault.id();
        let prepared = prepare_fault(applied, specs, &matrix.axes, measurements)
            .with_context(|| id.to_owned());
        measured();
        // The others need not finish, and their interruption is not the cause.
        prepared.map_err(|error| {
            refusal.lock().get_or_insert(error);
            machine.interrupt();
        })
    });
    let faults: Result<Vec<_>, ()> = threads.install(|| faults.collect());
    if let Some(refusal) = refusal.into_inner() {
        return Err(refusal);
    }
    let (faults, cells): (Vec<_>, Vec<_>) = faults.unwrap_or_default().into_iter().unzip();
    Ok((faults, cells.into_iter().flatten().collect()))
}

fn prepare_fault<'a>(
    applied: &'a Applied,
    specs: Vec<CellSpec>,
    axes: &[String],
    measurements: &Arc<Measurements>,
) -> Result<(record::Fault, Vec<Cell<'a>>)> {
    let mut fault = record::Fault {
        id: applied.fault.id().to_owned(),
        label: applied.fault.label().map(String::from),
        interpreter: applied.project.interpreter().to_owned(),
        fingerprint: applied.fingerprint_of(&applied.files, &applied.project),
        excluded: Default::default(),
        seeding: truth::seeding(applied.fault),
        localisation: None,
        project: Some(applied.fault.project().to_owned()),
        has_fix: Some(applied.fault.has_fix()),
        has_held_out: applied.fault.has_held_out(),
    };
    let (mut cells, mut checked) = (Vec::new(), HashSet::new());
    for spec in specs {
        let task = open(applied, &spec, measurements)?;
        if cells.is_empty() {
            fault.localisation = truth::localisation(applied, &task);
        }
        if cells.is_empty() && fault.has_held_out {
            task.oracle()?.check_held_out()?;
        }
        let suite = task.suite()?;
        match spec.settings.is_repair() {
            true => ensure!(
                suite.failing() > 0,
                "its failing tests do not fail among the selected ones; set `filter_tests: false`"
            ),
            false if checked.insert(spec.settings.fitness.clone()) => {
                improve::check(&task, &spec.settings.fitness)?
            }
            false => {}
        }
        fault.excluded.extend(task.baseline().excluded().clone());
        fault.excluded.extend(suite.excluded().clone());
        let settings = recorded_settings(&spec, axes)?;
        let space = task.space()?;
        cells.push(Cell {
            record: record::Cell {
                key: spec.key.clone(),
                settings,
                budget: spec.settings.budget.unwrap_or(0),
                total_points: task.program().points().len(),
                suspicious_points: task.focus().suspicious_points,
                passing_tests: suite.passing(),
                failing_tests: suite.failing(),
                technique: spec.row.kind(),
                ignores_seed: spec.row.technique.ignores_seed(),
                max_time: spec.settings.max_time,
            },
            census_edits: if spec.is_census() {
                census::size(space)?
            } else {
                0
            },
            too_slow: suite.is_too_slow().then(|| suite.seconds()),
            spec,
            applied,
        });
    }
    // Nothing is stored until every fault is accepted, and a large matrix could not hold it all.
    let faulty = applied.faulty();
    measurements.set_aside(|key| faulty.owns(key))?;
    release_free_memory();
    Ok((fault, cells))
}

/// What a plan stores of a cell, to notice a change.
pub(super) fn recorded_settings(
    spec: &CellSpec,
    axes: &[String],
) -> Result<BTreeMap<String, String>> {
    let mut settings = spec.settings.describe();
    let ignored = axes
        .iter()
        .filter(|it| !spec.key.axes.contains_key(*it) && !spec.row.own.contains(it));
    settings.extend(ignored.map(|axis| (axis.clone(), IGNORED.to_owned())));
    let technique = spec.row.fingerprint(&spec.key.fault, &spec.settings)?;
    settings.extend(technique.map(|it| ("technique".to_owned(), it)));
    Ok(settings)
}
