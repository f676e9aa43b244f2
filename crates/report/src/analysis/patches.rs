//! Distinct plausible patches.

use std::collections::HashMap;

use super::{Measures, grouped};
use crate::record::{Repair, RepairClass, Trial};

/// One distinct patch of a fault.
#[derive(Clone, Copy)]
pub(crate) struct Distinct<'a> {
    /// Its place among the fault's patches, counting from 1, strongest evidence first.
    pub(crate) number: usize,
    /// The weakest that any trial recorded for it, should a flaky suite have made them differ.
    pub(crate) class: RepairClass,
    /// As a trial found it. Others may have reached the same tree by other edits.
    pub(crate) repair: &'a Repair,
}

/// A distinct patch and the seeds of one cell that found it.
pub(crate) struct Found<'a> {
    pub(crate) patch: Distinct<'a>,
    pub(crate) seeds: Vec<u64>,
}

/// Every distinct patch, by fault and identity.
pub(super) struct Catalogue<'a>(HashMap<(&'a str, &'a str), Distinct<'a>>);

impl<'a> Catalogue<'a> {
    pub(super) fn new(trials: &'a [Trial]) -> Self {
        let repairs = trials
            .iter()
            .filter_map(|t| Some((t.cell.fault.as_str(), t.repair.as_ref()?)));
        let mut catalogue = HashMap::new();
        for (fault, repairs) in grouped(repairs, |(fault, _)| *fault) {
            let mut patches: Vec<_> = grouped(repairs, |&(_, repair)| &repair.identity)
                .into_iter()
                .filter_map(|(_, same)| Some((same.iter().map(|(_, r)| r.class).max()?, same[0].1)))
                .collect();
            patches.sort_by_key(|(class, _)| *class);
            for ((class, repair), number) in patches.into_iter().zip(1..) {
                catalogue.insert(
                    (fault, repair.identity.as_str()),
                    Distinct {
                        number,
                        class,
                        repair,
                    },
                );
            }
        }
        Self(catalogue)
    }

    /// The patches of one cell's trials, by number, each with the edits that this cell used.
    pub(super) fn found_by(&self, trials: &[&'a Trial]) -> Vec<Found<'a>> {
        let finds = trials.iter().filter_map(|trial| {
            let repair = trial.repair.as_ref()?;
            let known = self
                .0
                .get(&(trial.cell.fault.as_str(), repair.identity.as_str()))?;
            Some((Distinct { repair, ..*known }, trial.seed))
        });
        let mut found: Vec<Found> = grouped(finds, |(patch, _)| patch.number)
            .into_iter()
            .map(|(_, same)| Found {
                patch: same[0].0,
                seeds: same.iter().map(|find| find.1).collect(),
            })
            .collect();
        found.sort_by_key(|found| found.patch.number);
        found
    }
}

impl Measures<'_> {
    pub(crate) fn patches_of_class(&self, class: RepairClass) -> usize {
        self.patches
            .iter()
            .filter(|found| found.patch.class == class)
            .count()
    }
}

impl RepairClass {
    /// What the class shows, in words.
    pub fn description(self) -> &'static str {
        match self {
            Self::SameTree => "correct: the same tree as the unfaulted program",
            Self::WholeSuite => "passes the whole suite",
            Self::SelectedTests => "passes only the selected tests",
        }
    }
}
