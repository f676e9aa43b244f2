//! The measures of one cell of a matrix.

use std::collections::HashMap;

use super::patches::{FoundPatch, PatchIndex};
use super::sampled::{self, FateShares};
use crate::error::Error;
use crate::grouping::Groups;
use crate::record::{Cell, Fault, Plan, RepairClass, Trial};
use crate::stats::proportions::Proportion;
use crate::stats::{Estimate, quartiles};

/// What is known of one cell.
pub(crate) struct MeasuredCell<'a> {
    pub(crate) planned: &'a Cell,
    pub(crate) fault: &'a Fault,
    /// Finished trials, searched or not.
    pub(crate) runs: u64,
    /// The trials that searched. Every measure below is of these alone.
    pub(crate) searched: Vec<&'a Trial>,
    pub(crate) successes: u64,
    /// The mean of the trials' rates.
    pub(crate) compile_rate: Option<f64>,
    /// The mean over the successful trials.
    pub(crate) mean_evaluations: Option<f64>,
    /// Of all trials together.
    evaluations: u64,
    pub(crate) valid_rate: Option<Estimate>,
    /// The share of the candidates that met each fate.
    pub(crate) fates: Option<FateShares>,
    /// Mean stand-alone seconds of the successful runs.
    pub(crate) seconds: Option<Estimate>,
    /// Mean stand-alone seconds of all runs.
    pub(crate) seconds_of_all: Option<Estimate>,
    pub(crate) patches: Vec<FoundPatch<'a>>,
}

/// Measures each cell of `plan`. Each trial comes with the index of its cell.
pub(super) fn measure<'a>(
    plan: &'a Plan,
    trials: &[(&'a Trial, usize)],
) -> Result<Vec<MeasuredCell<'a>>, Error> {
    let faults: HashMap<_, _> = plan.faults.iter().map(|fault| (&fault.id, fault)).collect();
    let mut runs = vec![0; plan.cells.len()];
    for &(_, cell) in trials {
        runs[cell] += 1;
    }

    let index = PatchIndex::new(trials.iter().map(|&(trial, _)| trial));
    let searched = trials.iter().filter(|(trial, _)| trial.searched());
    let groups = Groups::new(searched, |(_, cell)| [cell.to_string()]);
    let successes = groups.sums(|(trial, _)| trial.succeeded().into());
    let evaluations = groups.sums(|(trial, _)| trial.evaluations);
    let compile_rates = groups.means(|(trial, _)| trial.compile_rate());
    let costs = groups.means(|(trial, _)| trial.repaired().then_some(trial.evaluations as f64));
    let members = groups.members();
    let group_of: HashMap<_, usize> = members.iter().map(|it| it[0].1).zip(0..).collect();
    let measured = |(place, planned): (usize, &'a Cell)| {
        let fault = faults.get(&planned.key.fault).ok_or_else(|| {
            Error::Inconsistent(format!("the plan does not describe {}", planned.key.fault))
        })?;
        let group = group_of.get(&place).copied();
        let searched = Vec::from_iter(group.iter().flat_map(|&it| &members[it]).map(|it| it.0));
        let successful = Vec::from_iter(searched.iter().copied().filter(|it| it.repaired()));
        // A census does not end with its success.
        let is_search = !planned.is_census();
        Ok(MeasuredCell {
            planned,
            fault,
            runs: runs[place],
            successes: group.map_or(0, |it| successes[it]),
            evaluations: group.map_or(0, |it| evaluations[it]),
            compile_rate: group.and_then(|it| compile_rates[it]),
            mean_evaluations: group.and_then(|it| costs[it]).filter(|_| is_search),
            valid_rate: sampled::valid_rate(&searched),
            fates: sampled::fates(&searched),
            seconds: sampled::mean_seconds(&successful).filter(|_| is_search),
            seconds_of_all: sampled::mean_seconds(&searched),
            patches: index.found_by(&successful),
            searched,
        })
    };
    plan.cells.iter().enumerate().map(measured).collect()
}

impl<'a> MeasuredCell<'a> {
    /// The cell's value in a dimension; empty for an axis that it ignores.
    pub(crate) fn value(&self, dimension: &str) -> &'a str {
        let key = &self.planned.key;
        match dimension {
            "level" => &key.level,
            "algorithm" => &key.algorithm,
            axis => key.axes.get(axis).map_or("", String::as_str),
        }
    }

    pub(crate) fn values(&self, dimensions: &[&str]) -> Vec<&'a str> {
        dimensions.iter().map(|name| self.value(name)).collect()
    }

    /// Whether it has the value of `other` in each of `dimensions` that it does not ignore.
    pub(crate) fn stands_for(&self, other: &MeasuredCell, dimensions: &[&str]) -> bool {
        (dimensions.iter()).all(|name| ["", other.value(name)].contains(&self.value(name)))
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
        match self.runs {
            0 => Some("not run"),
            _ => self.searched.is_empty().then_some("not searched"),
        }
    }

    pub(crate) fn success(&self) -> Proportion {
        Proportion {
            successes: self.successes,
            runs: self.searched.len() as u64,
        }
    }

    /// `successes/runs`, or why there are none.
    pub(crate) fn successes_in_words(&self) -> String {
        let census = self.planned.is_census().then_some("census");
        let counts = || format!("{}/{}", self.successes, self.searched.len());
        self.absence().or(census).map_or_else(counts, String::from)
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
        quartiles(&self.censored_evaluations(u64::MAX)).filter(|_| !self.planned.is_census())
    }

    /// Evaluations spent for each success, as if failed runs were restarted.
    pub(crate) fn expected_evaluations(&self) -> Option<f64> {
        (self.successes > 0 && !self.planned.is_census())
            .then(|| self.evaluations as f64 / self.successes as f64)
    }

    pub(crate) fn patches_of_class(&self, class: RepairClass) -> usize {
        self.patches
            .iter()
            .filter(|found| found.patch.class == class)
            .count()
    }
}
