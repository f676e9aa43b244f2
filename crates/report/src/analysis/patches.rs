//! Distinct plausible patches.

use std::collections::{BTreeMap, HashMap};

use crate::grouping::group_by;
use crate::record::{Repair, RepairClass, Trial};

/// One distinct patch of a fault.
#[derive(Clone, Copy)]
pub(crate) struct DistinctPatch<'a> {
    /// Its place among the fault's patches, counting from 1, strongest evidence first.
    pub(crate) number: usize,
    /// The weakest that any trial recorded for it, should a flaky suite have made them differ.
    pub(crate) class: RepairClass,
    /// As a trial found it. Others may have reached the same tree by other edits.
    pub(crate) repair: &'a Repair,
}

/// A distinct patch and the seeds of one cell that found it.
pub(crate) struct FoundPatch<'a> {
    pub(crate) patch: DistinctPatch<'a>,
    pub(crate) seeds: Vec<u64>,
}

/// Every distinct patch, by fault and identity.
pub(super) struct PatchIndex<'a>(HashMap<(&'a str, &'a str), DistinctPatch<'a>>);

impl<'a> PatchIndex<'a> {
    pub(super) fn new(trials: impl Iterator<Item = &'a Trial>) -> Self {
        let repairs = trials.filter_map(|it| Some((it.cell.fault.as_str(), it.repair.as_ref()?)));
        let mut patches = Vec::new();
        for same in group_by(repairs, |(fault, repair)| [fault, &repair.identity]) {
            let (fault, repair) = same[0];
            let class = same
                .iter()
                .fold(repair.class, |weakest, it| weakest.max(it.1.class));
            patches.push((fault, class, repair));
        }
        patches.sort_by_key(|&(fault, class, _)| (fault, class));
        let mut index = HashMap::new();
        for of_fault in patches.chunk_by(|a, b| a.0 == b.0) {
            for (&(fault, class, repair), number) in of_fault.iter().zip(1..) {
                let patch = DistinctPatch {
                    number,
                    class,
                    repair,
                };
                index.insert((fault, repair.identity.as_str()), patch);
            }
        }
        Self(index)
    }

    /// The patches of one cell's trials, by number, each with the edits that this cell used.
    pub(super) fn found_by(&self, trials: &[&'a Trial]) -> Vec<FoundPatch<'a>> {
        let mut found = BTreeMap::new();
        for trial in trials {
            if let Some(repair) = &trial.repair {
                let known = self.0[&(trial.cell.fault.as_str(), repair.identity.as_str())];
                let (patch, seeds) = (DistinctPatch { repair, ..known }, Vec::new());
                let first = FoundPatch { patch, seeds };
                (found.entry(known.number).or_insert(first).seeds).push(trial.seed);
            }
        }
        found.into_values().collect()
    }
}
