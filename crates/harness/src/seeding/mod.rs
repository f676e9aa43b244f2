//! Batches of checked faults for any subject.

pub(crate) mod account;
mod batch;
pub(crate) mod files;
pub(crate) mod fragment;
mod mix;
mod pieces;
mod queue;
mod sampler;
mod undo;

use anyhow::{Result, ensure};
use regraft_core::Error;
use regraft_core::coverage::{Coverage, Location};
use regraft_core::source::Level;
use regraft_engine::{Machine, PreparedProject, inquiry};
use regraft_search::{FaultyProject, Protocol, Survey, Task, left_out};

pub(crate) use self::batch::{Batch, Options, Seeded};
pub(crate) use self::mix::Mix;
use self::pieces::{Piece, Target};
use self::queue::{Covered, shuffled};
use self::sampler::FaultSampler;
use crate::setup::warn_of_left_out;

/// Measures the subject, and finds up to `options.count` faults. Calls `kept` after each.
pub(crate) fn seed(
    machine: &Machine,
    bench: &PreparedProject,
    options: &Options,
    kept: &dyn Fn(),
) -> Result<Batch> {
    let task = open_sound(bench)?;
    let targets = bench.targets();
    let units = match inquiry::units(bench, &[]) {
        Err(Error::Input(why)) => {
            tracing::warn!("no fault is made in a C expression, since {why}");
            None
        }
        units => units?,
    };
    let units = units.as_deref();
    let files: Vec<_> = targets
        .iter()
        .map(|it| Target::new(it, units))
        .collect::<Result<_, _>>()?;
    let sites = shuffled(
        sites(&files, task.baseline().coverage()),
        &options.seed.to_string(),
    );
    FaultSampler::new(machine, task.engine()?, targets, units, &sites, options).fill(kept)
}

/// A subject that faults are to be put in, with the tests that could show one.
pub(crate) fn open_sound(bench: &PreparedProject) -> Result<Task> {
    let protocol = Protocol {
        survey: Survey::Thorough { must_fail: false },
        level: Some(Level::Line),
        ..Protocol::default()
    };
    // As its own reference, the subject keeps only the tests that pass.
    let sound = FaultyProject::new(bench.clone(), Some(bench.clone()));
    let task = Task::open(sound, protocol, Default::default())?;
    let baseline = task.baseline();
    ensure!(
        !baseline.passing().is_empty(),
        "no test passes, so none could show a fault{}",
        left_out(baseline.excluded())
    );
    warn_of_left_out(baseline.excluded());
    Ok(task)
}

fn sites<'a>(files: &'a [Target], coverage: &Coverage) -> Vec<Covered<'a>> {
    let mut executed = coverage.at_import.clone();
    coverage
        .tests
        .values()
        .for_each(|lines| executed.union_with(lines));
    let mut sites = Vec::new();
    for (file, target) in files.iter().enumerate() {
        let is_unmeasured = coverage.files[file].executable.is_empty();
        for piece @ &Piece { first: line, .. } in &target.pieces {
            if is_unmeasured || executed.contains(Location { file, line }) {
                sites.push(Covered {
                    file,
                    target,
                    piece,
                });
            }
        }
    }
    sites
}
