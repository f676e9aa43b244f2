//! What an experiment was to run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::default::is_default;
use super::truth::{Localisation, Seeding};

/// The matrix, expanded, with what was measured before any search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub name: String,
    /// The settings named under `vary`, in the matrix's order.
    pub axes: Vec<String>,
    /// The faults, in the matrix's order.
    pub faults: Vec<Fault>,
    /// The cells, in plan order. Each has one trial for each of its [seeds](Cell::seeds).
    pub cells: Vec<Cell>,
    /// The seeds, in plan order.
    pub seeds: Vec<u64>,
    /// Other people's results to set beside ours.
    pub published: Vec<Published>,
    /// Versions, hardware and the like, as labelled lines.
    pub provenance: BTreeMap<String, String>,
    /// In a plan that joins several, the seeds of each cell that does not have them all.
    #[serde(skip)]
    pub own_seeds: BTreeMap<CellKey, Vec<u64>>,
}

impl Plan {
    /// The seeds of a cell's trials.
    pub fn seeds_of(&self, cell: &Cell) -> &[u64] {
        (self.own_seeds.get(&cell.key)).map_or(cell.seeds(&self.seeds), Vec::as_slice)
    }

    /// The cell and seed of every trial, in plan order.
    pub fn trials(&self) -> impl Iterator<Item = (&CellKey, u64)> {
        self.cells.iter().flat_map(|cell| {
            self.seeds_of(cell)
                .iter()
                .map(move |&seed| (&cell.key, seed))
        })
    }
}

/// One faulty program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// Its `id`, or else `<folder>/<file stem>`.
    pub id: String,
    /// Shown beside the id wherever that appears, such as "stand-in".
    pub label: Option<String>,
    /// The interpreter's name and version.
    pub interpreter: String,
    /// A hash of the subject's files with the fault applied, its tests and its interpreter.
    pub fingerprint: String,
    /// Tests kept out of every verdict, each with the reason.
    pub excluded: BTreeMap<String, String>,
    /// Present if `regraft seed` made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seeding: Option<Seeding>,
    /// Present if its true location is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub localisation: Option<Localisation>,
    /// The name of its subject.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// Whether its fix is known, so that a patch can be compared with it. Old stores do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub has_fix: Option<bool>,
    /// Whether it has tests that no search is shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_held_out: bool,
}

impl Fault {
    /// Its subject's name, or else the first part of its id.
    pub(crate) fn project(&self) -> &str {
        let folder = self.id.split('/').next().unwrap_or_default();
        self.project.as_deref().unwrap_or(folder)
    }
}

/// Where a cell stands in the matrix.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CellKey {
    pub fault: String,
    /// The level's name, such as `statement`.
    pub level: String,
    pub algorithm: String,
    /// The value of each `vary` axis, but for those that the cell ignores.
    pub axes: BTreeMap<String, String>,
}

impl CellKey {
    /// The cell's name, such as `demo/fault-01/line/tabu/insert=after`.
    pub fn id(&self) -> String {
        let axes = self
            .axes
            .iter()
            .map(|(axis, value)| format!("/{axis}={value}"));
        format!(
            "{}/{}/{}{}",
            self.fault,
            self.level,
            self.algorithm,
            String::from_iter(axes)
        )
    }

    /// A trial's name: its cell's, then its seed, such as `demo/fault-01/line/tabu/0`.
    pub fn trial_id(&self, seed: u64) -> String {
        format!("{}/{seed}", self.id())
    }
}

/// The level of a row that ignores the level. It stands beside the rows of every level.
pub const ANY_LEVEL: &str = "any";

/// The kind of thing that a row runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Technique {
    /// A built-in or registered algorithm.
    #[default]
    Search,
    /// Every single edit, in order.
    Census,
    /// A class of the Python package's API.
    Python,
    /// An outside program.
    Command,
    /// A folder of patches that some other tool produced.
    Patches,
    /// A language model.
    Model,
}

/// The trials that differ only in their seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub key: CellKey,
    /// Every setting in force, as a matrix would spell it.
    pub settings: BTreeMap<String, String>,
    /// Evaluations that a trial may spend; 0 where they are not limited.
    pub budget: u64,
    /// Modification points at this level.
    pub total_points: usize,
    /// Points in the suspicious set; 0 where there is none and every point is a target.
    pub suspicious_points: usize,
    /// Selected tests that pass on the faulty program.
    pub passing_tests: usize,
    /// Selected tests that fail on it.
    pub failing_tests: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub technique: Technique,
    /// Whether it has one trial, with the seed 0, whatever the plan's seeds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignores_seed: bool,
    /// CPU seconds that a trial may spend.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_time: Option<f64>,
}

impl Cell {
    /// Whether it tries every single edit, instead of searching at random.
    pub fn is_census(&self) -> bool {
        match self.technique {
            // Old stores name no technique.
            Technique::Search => self.key.algorithm == "exhaustive",
            technique => technique == Technique::Census,
        }
    }

    /// The seeds of its trials, given the plan's. A census draws nothing, so it has one trial.
    pub fn seeds<'a>(&self, planned: &'a [u64]) -> &'a [u64] {
        match self.ignores_seed || self.is_census() {
            true => &[0],
            false => planned,
        }
    }

    /// Evaluations that a trial may spend, if they are limited.
    pub(crate) fn evaluation_limit(&self) -> Option<u64> {
        (self.budget > 0).then_some(self.budget)
    }

    /// Regraft sees only the last patch of an outside tool, and not what it tried.
    pub fn counts_evaluations(&self) -> bool {
        !matches!(self.technique, Technique::Command | Technique::Patches)
    }

    /// Patches were made elsewhere, in a time that nobody measured here.
    pub(crate) fn is_timed(&self) -> bool {
        self.technique != Technique::Patches
    }

    /// Whether another run must give the same trials.
    pub fn repeats_exactly(&self) -> bool {
        match self.technique {
            Technique::Patches => true,
            Technique::Command | Technique::Model => false,
            _ => self.max_time.is_none(),
        }
    }

    /// Whether its trials improve a program that passes its tests, instead of repairing one.
    pub fn is_improvement(&self) -> bool {
        self.settings.get("fitness").is_some_and(|it| it != "tests")
    }
}

/// One cell of a published table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    /// The id of our fault that it corresponds to.
    pub fault: String,
    /// The level's name, such as `statement`.
    pub level: String,
    pub runs: u64,
    /// Runs that found a plausible patch.
    pub successes: u64,
    /// Valid candidates, in per cent.
    pub valid_percent: Option<f64>,
    /// Mean evaluations of the successful runs.
    pub evaluations: Option<f64>,
    /// Mean seconds of the successful runs.
    pub seconds: Option<f64>,
    /// Unique plausible patches.
    pub plausible: Option<u64>,
}
