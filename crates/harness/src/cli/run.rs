//! `regraft run`

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use regraft_engine::Machine;
use regraft_report::record::{CellKey, Fault, Plan, Trial};
use regraft_search::{Measurements, left_out};

use super::machine::MachineArgs;
use super::progress::Progress;
use super::report::{Style, publish};
use super::{logging, output};
use crate::experiment::answers::Answers;
use crate::experiment::applied::{Applied, apply_faults};
use crate::experiment::identity::Identities;
use crate::experiment::matrix::{CellSpec, Matrix};
use crate::experiment::prepare::{Cell, prepare};
use crate::experiment::provenance::provenance;
use crate::experiment::published::read_published;
use crate::experiment::schedule::run_trials;
use crate::experiment::shard::Shard;
use crate::experiment::store::{Source, Store, package_around, refuse_package};

/// Run or resume an experiment, then report
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft run experiments/quick.yaml\n  regraft run matrix.yaml --shard 0/4 --out shards/0"
)]
pub(super) struct Args {
    /// A matrix of faults, levels, algorithms and seeds, in YAML
    matrix: PathBuf,
    /// The results folder [default: results/<name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run only part K of N, counting from 0
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// List the trials, and run nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    style: Style,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut matrix = Matrix::load(&args.matrix)?;
    let dir = &args
        .out
        .clone()
        .unwrap_or_else(|| default_folder(&matrix.name));
    refuse_package(dir)?;
    let options = args.style.options(matrix.presentation.clone())?;
    matrix.follow(&Store::history(dir)?.cells);
    for axis in matrix.idle_axes() {
        tracing::warn!(
            "`{axis}` changes no trial of this matrix, so each runs once for all its values"
        );
    }
    if let Some(weights) = matrix.unlike_weights() {
        tracing::warn!(
            "the algorithms also differ in their `weights`: {weights}. Set it to compare the searches alone"
        );
    }
    let published = matrix.published.as_deref().map(read_published);
    let published = published.transpose()?.unwrap_or_default();
    let is_ours = |id: &str| matrix.faults.iter().any(|fault| fault.id() == id);
    if let Some(row) = published.first()
        && !published.iter().any(|row| is_ours(&row.fault))
    {
        let theirs = &row.fault;
        tracing::warn!("no published fault, such as {theirs:?}, has the id of one in the matrix");
    }
    if args.dry_run {
        return list_trials(args, &matrix);
    }
    let specs = matrix.cells();
    regraft_report::check_folder(dir, &Vec::from_iter(specs.iter().map(|cell| &cell.key)))?;
    let (machine, _signals) = args.machine.start()?;
    let machine = machine.with_secrets(matrix.secrets());
    let python = args.machine.python.as_deref().or(matrix.python.as_deref());
    let mut applied = apply_faults(&matrix.faults, &args.matrix, python, &machine)?;
    let store = Store::open(dir)?;
    logging::log_to_file(&store.log_path())?;
    // Read again, now that no other run can change it.
    let history = Store::history(dir)?;
    let identities = Identities::assign(&mut applied, &history.faults, &history.identities);

    let measurements = Arc::new(store.measurements());
    let (faults, cells) = measure(&matrix, &applied, &measurements, &machine)?;
    let plan = Plan {
        name: matrix.name.clone(),
        axes: matrix.axes.clone(),
        faults,
        cells: cells.iter().map(|cell| cell.record.clone()).collect(),
        seeds: matrix.seeds.clone(),
        published,
        provenance: provenance(&machine),
        own_seeds: BTreeMap::new(),
    };
    regraft_report::check_style(&plan, &options)?;
    let stored = store.begin(plan, identities, args.shard)?;
    let (file, presentation) = (Some(args.matrix.clone()), matrix.presentation.clone());
    Source {
        matrix: file,
        presentation,
    }
    .write(dir)?;
    store.save(&measurements)?;
    drop(measurements);
    let answers = Answers::new(&matrix, &applied, dir);
    run_pending(args, &matrix, &cells, stored, &store, &machine, &answers)?;
    publish(&Store::read(dir)?, dir, &options, args.style.json)
}

/// `results/<name>` or, where that would be in a package, a folder beside the package.
fn default_folder(name: &str) -> PathBuf {
    let usual = Path::new("results").join(name);
    package_around(&usual).map_or(usual, |package| {
        let mut beside = package.into_os_string();
        beside.push("-rerun");
        beside.into()
    })
}

/// For each cell, in plan order, the seeds that this run is responsible for.
fn own_seeds(args: &Args, matrix: &Matrix) -> Vec<Vec<u64>> {
    let mut positions = 0..;
    let own = |cell: &CellSpec| {
        let numbered = cell.seeds(&matrix.seeds).iter().zip(&mut positions);
        let own = numbered.filter(|(_, trial)| args.shard.is_none_or(|shard| shard.holds(*trial)));
        own.map(|(&seed, _)| seed).collect()
    };
    matrix.cells().iter().map(own).collect()
}

fn list_trials(args: &Args, matrix: &Matrix) -> Result<()> {
    let cells = matrix.cells();
    let ids = (cells.iter().zip(own_seeds(args, matrix)))
        .flat_map(|(cell, seeds)| seeds.into_iter().map(|seed| cell.key.trial_id(seed)));
    let ids = Vec::from_iter(ids);
    match args.style.json {
        true => output::print_json(&ids),
        false if ids.is_empty() => Ok(()),
        false => output::print(ids.join("\n")),
    }
}

fn measure<'a>(
    matrix: &Matrix,
    applied: &'a [Applied],
    measurements: &Arc<Measurements>,
    machine: &Machine,
) -> Result<(Vec<Fault>, Vec<Cell<'a>>)> {
    let progress = Progress::new("Baselines", applied.len() as u64);
    let (faults, cells) = prepare(matrix, applied, measurements, machine, &|| {
        progress.advance(1)
    })?;
    progress.finish();
    let excluded: BTreeMap<_, _> = faults.iter().flat_map(|fault| &fault.excluded).collect();
    if !excluded.is_empty() {
        tracing::warn!(
            "some tests take no part in any verdict:{}",
            left_out(excluded)
        );
    }
    let mut warned = HashSet::new();
    for (cell, seconds) in cells.iter().filter_map(|cell| Some((cell, cell.too_slow?))) {
        let (fault, timeout) = (
            &cell.spec.key.fault,
            cell.spec.settings.timeout.unwrap_or(0.0),
        );
        if warned.insert((fault, timeout.to_bits())) {
            tracing::warn!(
                "{fault}: its selected tests take {seconds:.1} s or more, and `timeout` is {timeout} s; its \
                 trials are recorded as baseline_timeout. Raise `timeout`, or use `test_timeout` instead"
            );
        }
    }
    Ok((faults, cells))
}

fn run_pending(
    args: &Args,
    matrix: &Matrix,
    cells: &[Cell],
    stored: Vec<Trial>,
    store: &Store,
    machine: &Machine,
    answers: &Answers,
) -> Result<()> {
    let done: HashSet<(CellKey, u64)> = stored.into_iter().map(|it| (it.cell, it.seed)).collect();
    let mut pending = Vec::from_iter(cells.iter().zip(own_seeds(args, matrix)));
    for (cell, seeds) in &mut pending {
        seeds.retain(|&seed| !done.contains(&(cell.spec.key.clone(), seed)));
    }
    pending.retain(|(_, seeds)| !seeds.is_empty());
    if !done.is_empty() {
        tracing::info!("Resuming: {} trials are stored already", done.len());
    }
    // A census may outlast all the searches, so it is counted by its edits.
    let (mut searches, mut edits) = (0, 0);
    for (cell, seeds) in &pending {
        match cell.record.is_census() {
            false => searches += seeds.len(),
            true if cell.too_slow.is_some() => {}
            true => edits += cell.census_edits,
        }
    }
    let trials = (searches > 0 || edits == 0).then(|| Progress::new("Trials", searches as u64));
    let censuses = (edits > 0).then(|| Progress::new("Census edits", edits as u64));
    let census_edit = || censuses.iter().for_each(|it| it.advance(1));
    let census_cells = cells.iter().filter(|cell| cell.record.is_census());
    let census_cells: HashSet<_> = census_cells.map(|cell| &cell.record.key).collect();
    let (engine, successes) = (args.machine.engine_name(), AtomicUsize::new(0));
    run_trials(
        &pending,
        store,
        machine,
        answers,
        engine,
        &census_edit,
        &|trial| {
            store.record(trial)?;
            let (id, status) = (trial.cell.trial_id(trial.seed), trial.status);
            tracing::debug!("{id}: {status:?} after {} evaluations", trial.evaluations);
            if let Some(progress) = &trials
                && !census_cells.contains(&trial.cell)
            {
                let more = usize::from(trial.succeeded());
                let successes = successes.fetch_add(more, Ordering::Relaxed) + more;
                progress.message(format!("{successes} successful"));
                progress.advance(1);
            }
            Ok(())
        },
    )?;
    censuses.iter().chain(&trials).for_each(Progress::finish);
    Ok(())
}
