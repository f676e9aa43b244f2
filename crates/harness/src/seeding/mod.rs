//! Batches of checked faults for any subject.

mod account;
mod deck;
pub(crate) mod files;
mod fragment;
mod mix;
mod outline;
mod sower;
mod undo;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use regraft_core::coverage::{Coverage, Location};
use regraft_engine::{Engine, Machine, PreparedProject, Suite, TimeLimits, measure};

use self::account::Account;
use self::deck::{Site, shuffled};
pub(crate) use self::mix::{Mix, Operator};
use self::outline::Outline;
use self::sower::Sower;
use self::undo::{Needs, Undo};
use crate::exclusions::{exclusions, warn_of_exclusions};

pub(crate) struct Options {
    pub count: usize,
    pub seed: u64,
    pub mix: Mix,
    /// Keep only the faults that a single edit undoes.
    pub plastic_surgery: bool,
    pub max_failing: Option<usize>,
    /// The candidates of an operator that may be discarded in a row.
    pub patience: usize,
}

/// A checked fault.
pub(crate) struct Seeded {
    pub operator: Operator,
    pub family: Option<String>,
    /// Its position among the targets.
    pub file: usize,
    /// The true lines, in the faulty file.
    pub lines: Vec<u32>,
    pub failing: Vec<String>,
    pub undos: Vec<Undo>,
    edits: String,
}

impl Seeded {
    pub(crate) fn needs(&self) -> Needs {
        self.undos
            .iter()
            .map(|it| it.needs)
            .min()
            .unwrap_or(Needs::NewCode)
    }
}

pub(crate) struct Batch {
    pub faults: Vec<Seeded>,
    /// The statements that the tests execute, and that a fault could be put in.
    pub sites: usize,
    pub accounts: BTreeMap<Operator, Account>,
}

/// Measures the subject, and finds up to `options.count` faults. Calls `kept` after each.
pub(crate) fn seed(
    machine: &Machine,
    bench: &PreparedProject,
    options: &Options,
    kept: &dyn Fn(),
) -> Result<Batch> {
    let limits = TimeLimits::default();
    let baseline = measure::unfaulted(bench, &measure::cached_reference(bench, &limits)?, &limits)?;
    let (passing, left_out) = (baseline.passing(), exclusions(baseline.excluded()));
    ensure!(
        !passing.is_empty(),
        "no test passes, so none could show a fault{left_out}"
    );
    warn_of_exclusions(&left_out);
    let suite = Suite::select(bench, &baseline, &passing, &limits)?;
    let targets = bench.targets();
    let outlines: Vec<_> = targets.iter().map(Outline::new).collect::<Result<_, _>>()?;
    let sites = shuffled(
        sites(&outlines, baseline.coverage()),
        &options.seed.to_string(),
    );
    let engine = Engine::new(bench, &baseline, &suite)?;
    Sower::new(machine, engine, targets, &sites, options).sow(kept)
}

fn sites<'a>(outlines: &'a [Outline], coverage: &Coverage) -> Vec<Site<'a>> {
    let mut executed = coverage.at_import.clone();
    coverage
        .tests
        .values()
        .for_each(|lines| executed.union_with(lines));
    let mut sites = Vec::new();
    for (file, outline) in outlines.iter().enumerate() {
        let is_unmeasured = coverage.files[file].executable.is_empty();
        let pieces = outline.pieces.iter();
        let covered = pieces.filter(|it| {
            is_unmeasured
                || executed.contains(Location {
                    file,
                    line: it.first,
                })
        });
        sites.extend(covered.map(|piece| Site {
            file,
            outline,
            piece,
        }));
    }
    sites
}
