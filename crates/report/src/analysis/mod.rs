//! From trials to the measures of each cell, which every table and figure then shares.

mod aggregate;
pub(crate) mod census;
pub(crate) mod compare;
pub(crate) mod groups;
pub(crate) mod patches;
mod sampled;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use self::aggregate::Totals;
use self::patches::Found;
pub(crate) use self::sampled::FATES;
use crate::Error;
use crate::record::{Cell, CellKey, Experiment, Fault, Plan, Status, Trial};
use crate::stats::proportions::Proportion;
use crate::stats::{Estimate, quartiles};

/// An experiment, measured.
pub(crate) struct Analysis<'a> {
    pub(crate) plan: &'a Plan,
    /// Each finished trial, with the index of its cell.
    pub(crate) trials: Vec<(&'a Trial, usize)>,
    /// Every planned cell, in plan order.
    pub(crate) cells: Vec<Measures<'a>>,
}

/// What is known of one cell.
pub(crate) struct Measures<'a> {
    pub(crate) cell: &'a Cell,
    pub(crate) fault: &'a Fault,
    /// Finished trials, searched or not.
    pub(crate) runs: u64,
    /// The trials that searched. Every measure below is of these alone.
    pub(crate) searched: Vec<&'a Trial>,
    pub(crate) totals: Totals,
    pub(crate) valid_rate: Option<Estimate>,
    /// The share of the candidates that met each of [`FATES`].
    pub(crate) fates: Option<[f64; FATES.len()]>,
    /// Mean stand-alone seconds of the successful runs.
    pub(crate) seconds: Option<Estimate>,
    /// Mean stand-alone seconds of all runs.
    pub(crate) seconds_of_all: Option<Estimate>,
    pub(crate) patches: Vec<Found<'a>>,
}

impl<'a> Analysis<'a> {
    pub(crate) fn new(experiment: &'a Experiment) -> Result<Self, Error> {
        let plan = &experiment.plan;
        let trials = place_trials(experiment)?;
        let mut by_cell = vec![Vec::new(); plan.cells.len()];
        for &(trial, cell) in &trials {
            by_cell[cell].push(trial);
        }
        let totals = aggregate::by_cell(&trials, plan.cells.len()).map_err(Error::render)?;
        let faults: HashMap<_, _> = plan.faults.iter().map(|fault| (&fault.id, fault)).collect();
        let catalogue = patches::Catalogue::new(&experiment.trials);
        let measure = |((cell, mut searched), mut totals): ((&'a Cell, Vec<&'a Trial>), Totals)| {
            let fault = faults.get(&cell.key.fault).ok_or_else(|| {
                Error::Inconsistent(format!("the plan does not describe {}", cell.key.fault))
            })?;
            let runs = searched.len() as u64;
            searched.retain(|trial| trial.searched());
            let successful: Vec<_> = searched.iter().copied().filter(|t| t.repaired()).collect();
            // A census does not end with its success.
            let is_search = !cell.key.is_census();
            totals.mean_evaluations = totals.mean_evaluations.filter(|_| is_search);
            Ok(Measures {
                cell,
                fault,
                runs,
                totals,
                valid_rate: sampled::valid_rate(&searched),
                fates: sampled::fates(&searched),
                seconds: sampled::mean_seconds(&successful).filter(|_| is_search),
                seconds_of_all: sampled::mean_seconds(&searched),
                patches: catalogue.found_by(&successful),
                searched,
            })
        };
        let cells = plan.cells.iter().zip(by_cell).zip(totals).map(measure);
        Ok(Self {
            plan,
            trials,
            cells: cells.collect::<Result<_, Error>>()?,
        })
    }

    /// A warning, if trials are missing.
    pub(crate) fn partial(&self) -> Option<String> {
        let (finished, planned) = (self.trials.len(), self.plan.trials().count());
        (finished < planned).then(|| format!("Partial results: {finished} of {planned} trials."))
    }

    /// The names of what a matrix varies for a fault: the level, the algorithm and each axis.
    pub(crate) fn dimensions(&self) -> Vec<&'a str> {
        ["level", "algorithm"]
            .into_iter()
            .chain(self.plan.axes.iter().map(String::as_str))
            .collect()
    }

    /// The values that a dimension takes, in plan order.
    pub(crate) fn values(&self, dimension: &str) -> Vec<&'a str> {
        let groups = grouped(&self.cells, |cell| cell.value(dimension));
        groups.into_iter().map(|(value, _)| value).collect()
    }
}

fn place_trials(experiment: &Experiment) -> Result<Vec<(&Trial, usize)>, Error> {
    let places: HashMap<&CellKey, usize> = experiment
        .plan
        .cells
        .iter()
        .map(|cell| &cell.key)
        .zip(0..)
        .collect();
    let mut placed = Vec::with_capacity(experiment.trials.len());
    for trial in &experiment.trials {
        let damaged = |problem| {
            Error::Inconsistent(format!(
                "seed {} of {} {problem}",
                trial.seed, trial.cell.fault
            ))
        };
        if trial.compiled > trial.evaluations {
            return Err(damaged("compiled more candidates than it evaluated"));
        }
        placed.push((
            trial,
            *places
                .get(&trial.cell)
                .ok_or_else(|| damaged("is not in the plan"))?,
        ));
    }
    Ok(placed)
}

impl<'a> Measures<'a> {
    /// The cell's value in one of [`Analysis::dimensions`]; empty for an axis that it ignores.
    pub(crate) fn value(&self, dimension: &str) -> &'a str {
        let key = &self.cell.key;
        match dimension {
            "level" => &key.level,
            "algorithm" => &key.algorithm,
            axis => key.axes.get(axis).map_or("", String::as_str),
        }
    }

    pub(crate) fn values(&self, dimensions: &[&str]) -> Vec<&'a str> {
        dimensions.iter().map(|name| self.value(name)).collect()
    }

    /// The cell's values in `dimensions`, in words.
    pub(crate) fn describe(&self, dimensions: &[&str]) -> String {
        let word = |&name: &&str| match name {
            "level" | "algorithm" => self.value(name).to_owned(),
            axis => format!("{axis}={}", self.value(axis)),
        };
        let heeded = dimensions.iter().filter(|it| !self.value(it).is_empty());
        heeded.map(word).collect::<Vec<_>>().join(", ")
    }

    /// Why there is nothing to measure, if so.
    pub(crate) fn absence(&self) -> Option<&'static str> {
        self.searched.is_empty().then_some(if self.runs == 0 {
            "not run"
        } else {
            "not searched"
        })
    }

    pub(crate) fn success(&self) -> Proportion {
        Proportion {
            successes: self.totals.successes,
            runs: self.searched.len() as u64,
        }
    }

    /// Each run's evaluations to success: infinite, and so worst and tied, if it had none within
    /// `budget`.
    pub(crate) fn censored_evaluations(&self, budget: u64) -> Vec<f64> {
        let cost = |trial: &&Trial| {
            if trial.repaired() && trial.evaluations <= budget {
                trial.evaluations as f64
            } else {
                f64::INFINITY
            }
        };
        self.searched.iter().map(cost).collect()
    }

    pub(crate) fn evaluation_quartiles(&self) -> Option<[f64; 3]> {
        quartiles(&self.censored_evaluations(u64::MAX)).filter(|_| !self.cell.key.is_census())
    }

    /// Evaluations spent for each success, as if failed runs were restarted.
    pub(crate) fn expected_evaluations(&self) -> Option<f64> {
        let Totals {
            successes,
            evaluations,
            ..
        } = self.totals;
        (successes > 0 && !self.cell.key.is_census()).then(|| evaluations as f64 / successes as f64)
    }
}

impl Experiment {
    /// The searches for a repair, which can be compared by success and its cost. A census is no
    /// sample of runs, and an improvement does not end with its success.
    pub(crate) fn repair_searches(&self) -> Cow<'_, Self> {
        let is_other = |cell: &&Cell| cell.key.is_census() || cell.is_improvement();
        let others: HashSet<_> = self
            .plan
            .cells
            .iter()
            .filter(is_other)
            .map(|it| &it.key)
            .collect();
        let mut rest = Cow::Borrowed(self);
        if !others.is_empty() {
            let Self { plan, trials } = rest.to_mut();
            plan.cells.retain(|cell| !others.contains(&cell.key));
            trials.retain(|trial| !others.contains(&trial.cell));
        }
        rest
    }
}

impl Trial {
    /// Whether it found a plausible patch, or a gain.
    pub fn succeeded(&self) -> bool {
        self.repaired() || self.status == Status::Improved
    }

    /// Only a repair ends with its success, so that its evaluations are what that cost.
    pub(crate) fn repaired(&self) -> bool {
        self.status == Status::Repaired
    }

    pub(crate) fn searched(&self) -> bool {
        self.status != Status::BaselineTimeout
    }
}

impl Fault {
    /// The id and any label, as in `sh/fault-01 (stand-in)`.
    pub fn title(&self) -> String {
        match &self.label {
            Some(label) => format!("{} ({label})", self.id),
            None => self.id.clone(),
        }
    }
}

/// Whether a cell with the values `general` stands for one with `specific`: it has the same value
/// in each dimension that it does not ignore.
pub(crate) fn stands_for(general: &[&str], specific: &[&str]) -> bool {
    (general.iter().zip(specific)).all(|(ours, theirs)| ours.is_empty() || ours == theirs)
}

/// Groups cells by their values in `dimensions`. A cell that ignores an axis joins, last, the group
/// of each of its values.
pub(crate) fn side_by_side<'a>(
    cells: impl IntoIterator<Item = &'a Measures<'a>>,
    dimensions: &[&str],
) -> Vec<Vec<&'a Measures<'a>>> {
    let groups = grouped(cells, |cell| cell.values(dimensions));
    let general = Vec::from_iter(groups.iter().filter(|(values, _)| values.contains(&"")));
    let rows = groups.iter().filter_map(|(values, cells)| {
        let joins_others = values.contains(&"")
            && (groups.iter()).any(|(other, _)| other != values && stands_for(values, other));
        let joining = general
            .iter()
            .filter(|it| it.0 != *values && stands_for(&it.0, values));
        let row = cells.iter().chain(joining.flat_map(|it| &it.1));
        (!joins_others).then(|| row.copied().collect())
    });
    rows.collect()
}

/// Groups items by a key, in order of first appearance.
pub(crate) fn grouped<T, K: Clone + Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut places = HashMap::new();
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}
