//! The measures of one cell of a matrix.

use std::collections::HashMap;

use rayon::prelude::*;
use strum::VariantArray;

use super::patches::{DistinctPatch, FoundPatch, PatchIndex};
use super::sampled::{self, FateShares};
use crate::error::Error;
use crate::grouping::Groups;
use crate::options::Options;
use crate::record::{ANY_LEVEL, Cell, Fault, Plan, RepairClass, Trial};
use crate::stats::proportions::Proportion;
use crate::stats::{Estimate, quartiles, skewed_mean};
use crate::style::{Cost, Criterion, Selector, Style};

/// A trial that searched.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) trial: &'a Trial,
    pub(crate) patch: Option<DistinctPatch<'a>>,
    /// The CPU seconds that it was charged, or else an estimate of its time alone on the plain engine.
    pub(crate) seconds: Option<f64>,
}

impl Run<'_> {
    pub(crate) fn meets(&self, criterion: Criterion) -> bool {
        self.trial.repaired()
            && (criterion == Criterion::Plausible
                || self.patch.is_some_and(|it| it.meets(criterion)))
    }

    pub(crate) fn spent(&self, cost: Cost) -> Option<f64> {
        match cost {
            Cost::Evaluations => Some(self.trial.evaluations as f64),
            Cost::Time => self.seconds,
        }
    }
}

/// What is known of one cell.
#[derive(Clone)]
pub(crate) struct MeasuredCell<'a> {
    pub(crate) planned: &'a Cell,
    pub(crate) fault: &'a Fault,
    style: &'a Style,
    /// The trials that the plan gives it.
    pub(crate) due: usize,
    /// Finished trials, searched or not.
    pub(crate) runs: u64,
    /// Every measure below is of these alone.
    pub(crate) searched: Vec<Run<'a>>,
    pub(crate) successes: u64,
    /// For each criterion, the runs that meet it, if anything can tell.
    meeting: Vec<Option<u64>>,
    /// The mean of the trials' rates.
    pub(crate) compile_rate: Option<f64>,
    /// The mean over the successful trials.
    pub(crate) mean_evaluations: Option<f64>,
    /// Over all runs, the unsuccessful ones last.
    pub(crate) evaluation_quartiles: Option<[f64; 3]>,
    /// Evaluations spent for each success, as if failed runs were restarted.
    pub(crate) expected_evaluations: Option<f64>,
    pub(crate) valid_rate: Option<Estimate>,
    /// The share of the candidates that met each fate.
    pub(crate) fates: Option<FateShares>,
    /// Mean seconds of the successful runs.
    pub(crate) seconds: Option<Estimate>,
    /// Mean seconds of all runs.
    pub(crate) seconds_of_all: Option<Estimate>,
    pub(crate) patches: Vec<FoundPatch<'a>>,
}

/// Measures each cell of `plan`. Each trial comes with the index of its cell.
pub(super) fn measure<'a>(
    plan: &'a Plan,
    trials: &[(&'a Trial, usize)],
    options: &'a Options,
) -> Result<Vec<MeasuredCell<'a>>, Error> {
    let faults: HashMap<_, _> = plan.faults.iter().map(|fault| (&fault.id, fault)).collect();
    let mut runs = vec![0; plan.cells.len()];
    for &(_, cell) in trials {
        runs[cell] += 1;
    }

    let index = PatchIndex::new(trials.iter().map(|&(trial, _)| trial), &options.labels);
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
        let trials = Vec::from_iter(group.iter().flat_map(|&it| &members[it]).map(|it| it.0));
        let searched =
            Vec::from_iter(
                trials.iter().map(|&trial| Run {
                    trial,
                    patch: index.of(trial),
                    seconds: (trial.cpu_s.or_else(|| sampled::seconds(trial)))
                        .filter(|_| planned.is_timed()),
                }),
            );
        let meeting = Criterion::VARIANTS.iter().map(|&criterion| {
            let met = searched.iter().filter(|run| run.meets(criterion));
            index.can_tell(fault, criterion).then(|| met.count() as u64)
        });
        let counted = group.filter(|_| planned.counts_evaluations());
        // A census does not end with its success.
        let searching = counted.filter(|_| !planned.is_census());
        let successful = searched.iter().filter(|run| run.trial.repaired());
        let censored = Vec::from_iter(trials.iter().map(|it| match it.repaired() {
            true => it.evaluations as f64,
            false => f64::INFINITY,
        }));
        Ok(MeasuredCell {
            planned,
            fault,
            style: &options.style,
            due: plan.seeds_of(planned).len(),
            runs: runs[place],
            successes: group.map_or(0, |it| successes[it]),
            meeting: meeting.collect(),
            compile_rate: counted.and_then(|it| compile_rates[it]),
            mean_evaluations: searching.and_then(|it| costs[it]),
            evaluation_quartiles: searching.and_then(|_| quartiles(&censored)),
            expected_evaluations: (searching.filter(|&it| successes[it] > 0))
                .map(|it| evaluations[it] as f64 / successes[it] as f64),
            valid_rate: counted.and_then(|_| sampled::valid_rate(&trials)),
            fates: counted.and_then(|_| sampled::fates(&trials)),
            seconds: mean_seconds(successful).filter(|_| !planned.is_census()),
            seconds_of_all: mean_seconds(searched.iter()),
            patches: index.found_by(&trials),
            searched,
        })
    };
    plan.cells.par_iter().enumerate().map(measured).collect()
}

/// Each trial has its own seed and its own sample, so the spread of their times holds both the
/// variation between seeds and any error of sampling.
fn mean_seconds<'a>(runs: impl Iterator<Item = &'a Run<'a>>) -> Option<Estimate> {
    skewed_mean(&runs.map(|run| run.seconds).collect::<Option<Vec<_>>>()?)
}

impl<'a> MeasuredCell<'a> {
    /// The cell's value in a dimension, as its key has it: empty for an axis that it ignores.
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

    pub(crate) fn ignores(&self, dimension: &str) -> bool {
        self.value(dimension) == if dimension == "level" { ANY_LEVEL } else { "" }
    }

    /// Whether it has the value of `other` in each of `dimensions` that it does not ignore.
    pub(crate) fn stands_for(&self, other: &MeasuredCell, dimensions: &[&str]) -> bool {
        (dimensions.iter()).all(|name| self.ignores(name) || self.value(name) == other.value(name))
    }

    /// Its values in those of `dimensions` that it heeds, as `line` or `top=10`.
    pub(crate) fn terms(&self, dimensions: &[&str]) -> Vec<String> {
        let term = |&name: &&str| match name {
            "level" | "algorithm" => self.value(name).to_owned(),
            axis => format!("{axis}={}", self.value(axis)),
        };
        dimensions
            .iter()
            .filter(|it| !self.ignores(it))
            .map(term)
            .collect()
    }

    /// The same in the author's words.
    pub(crate) fn describe(&self, dimensions: &[&str]) -> String {
        let terms = self.terms(dimensions);
        Vec::from_iter(terms.iter().map(|it| self.style.name(it))).join(", ")
    }

    /// Whether `selector` names its row.
    pub(crate) fn is_in_row(&self, selector: &Selector) -> bool {
        let axes = self.planned.key.axes.keys().map(String::as_str);
        selector.matches_parts(&self.terms(&Vec::from_iter(
            ["level", "algorithm"].into_iter().chain(axes),
        )))
    }

    /// The fault's name and any label, as in `sh/fault-01 (stand-in)`.
    pub(crate) fn title(&self) -> String {
        let name = self.style.name(&self.fault.id);
        match &self.fault.label {
            Some(label) => format!("{name} ({label})"),
            None => name.to_owned(),
        }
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

    /// The runs that meet a criterion, if anything can tell.
    pub(crate) fn runs_meeting(&self, criterion: Criterion) -> Option<u64> {
        self.meeting[criterion as usize]
    }

    /// `successes/runs`, or why there are none.
    pub(crate) fn successes_in_words(&self) -> String {
        let census = self.planned.is_census().then_some("census");
        let counts = || format!("{}/{}", self.successes, self.searched.len());
        self.absence().or(census).map_or_else(counts, String::from)
    }

    /// What a run may spend.
    pub(crate) fn limit(&self, cost: Cost) -> f64 {
        let limit = match cost {
            Cost::Evaluations => self.planned.evaluation_limit().map(|it| it as f64),
            Cost::Time => self.planned.max_time,
        };
        limit.unwrap_or(f64::INFINITY)
    }

    /// What each run spent on its success: infinite, and so worst and tied, if it had none. None
    /// if that was not measured.
    pub(crate) fn costs(&self, cost: Cost, criterion: Criterion) -> Option<Vec<f64>> {
        let is_measured = match cost {
            Cost::Evaluations => self.planned.counts_evaluations(),
            Cost::Time => self.planned.is_timed(),
        };
        let spent = |run: &Run| match run.meets(criterion) {
            true => run.spent(cost),
            false => Some(f64::INFINITY),
        };
        is_measured.then(|| self.searched.iter().map(spent).collect())?
    }

    /// Its distinct patches that meet a criterion, if anything can tell.
    pub(crate) fn patches_meeting(&self, criterion: Criterion) -> Option<u64> {
        let met = self.patches.iter().filter(|it| it.patch.meets(criterion));
        self.runs_meeting(criterion).map(|_| met.count() as u64)
    }

    pub(crate) fn patches_of_class(&self, class: RepairClass) -> usize {
        self.patches
            .iter()
            .filter(|found| found.patch.class == class)
            .count()
    }
}

/// A success beyond the other side's limit is no better than that side's failures.
pub(super) fn censored(costs: &[f64], limit: f64) -> Vec<f64> {
    Vec::from_iter(
        costs
            .iter()
            .map(|&it| if it <= limit { it } else { f64::INFINITY }),
    )
}
