//! Distinct plausible patches, and what is known of each.

use std::collections::{BTreeMap, HashMap};

use crate::grouping::group_by;
use crate::labels::{Label, PatchName};
use crate::record::{Fault, Repair, RepairClass, Trial};
use crate::style::Criterion;

/// One distinct patch of a fault. Should flaky tests have made trials differ on it, the weakest
/// evidence counts.
#[derive(Clone, Copy)]
pub(crate) struct DistinctPatch<'a> {
    /// Its place among the fault's patches, counting from 1, strongest evidence first.
    pub(crate) number: usize,
    pub(crate) class: RepairClass,
    pub(crate) held_out: Option<bool>,
    /// Whether a person found it correct. Where labels disagree, it is not.
    pub(crate) label: Option<bool>,
    /// As a trial found it. Others may have reached the same tree by other edits.
    pub(crate) repair: &'a Repair,
}

impl DistinctPatch<'_> {
    pub(crate) fn meets(&self, criterion: Criterion) -> bool {
        match criterion {
            Criterion::Plausible => true,
            Criterion::HeldOut => self.held_out == Some(true),
            Criterion::SameTree => self.class == RepairClass::SameTree,
            Criterion::Correct => self.label.unwrap_or(self.meets(Criterion::SameTree)),
        }
    }

    /// Whether only a person could tell if it is correct, and nobody has.
    pub(crate) fn is_unjudged(&self) -> bool {
        self.label.is_none()
            && self.class == RepairClass::WholeSuite
            && self.held_out != Some(false)
    }

    pub(crate) fn held_out_word(&self) -> Option<&'static str> {
        self.held_out
            .map(|passes| if passes { "pass" } else { "fail" })
    }

    pub(crate) fn label_word(&self) -> Option<&'static str> {
        self.label
            .map(|is| if is { "correct" } else { "incorrect" })
    }
}

/// A distinct patch and the seeds of one cell that found it.
#[derive(Clone)]
pub(crate) struct FoundPatch<'a> {
    pub(crate) patch: DistinctPatch<'a>,
    pub(crate) seeds: Vec<u64>,
}

/// Every distinct patch, by fault.
pub(super) struct PatchIndex<'a> {
    faults: HashMap<&'a str, HashMap<&'a str, DistinctPatch<'a>>>,
    has_labels: bool,
}

impl<'a> PatchIndex<'a> {
    pub(super) fn new(trials: impl Iterator<Item = &'a Trial>, labels: &[Label]) -> Self {
        let mut verdicts = HashMap::new();
        for label in labels {
            *verdicts
                .entry((&*label.fault, &label.patch))
                .or_insert(true) &= label.correct;
        }
        let label = |(fault, repair): &(&str, &Repair)| {
            let names = (!verdicts.is_empty()).then(|| PatchName::of(repair))?;
            names
                .iter()
                .filter_map(|it| verdicts.get(&(fault, it)).copied())
                .min()
        };
        let repairs = trials.filter_map(|it| Some((it.cell.fault.as_str(), it.repair.as_ref()?)));
        let mut patches = Vec::new();
        for same in group_by(repairs, |(fault, repair)| [fault, &repair.identity]) {
            let (fault, repair) = same[0];
            let patch = DistinctPatch {
                number: 0,
                class: same
                    .iter()
                    .fold(repair.class, |weakest, it| weakest.max(it.1.class)),
                held_out: same.iter().filter_map(|it| it.1.held_out).min(),
                label: same.iter().filter_map(label).min(),
                repair,
            };
            patches.push((fault, patch));
        }
        patches.sort_by_key(|(_, patch)| patch.class);
        let has_labels = patches.iter().any(|(_, patch)| patch.label.is_some());
        let mut faults = HashMap::<_, HashMap<_, _>>::new();
        for (fault, patch) in patches {
            let of_fault = faults.entry(fault).or_default();
            let number = of_fault.len() + 1;
            of_fault.insert(&*patch.repair.identity, DistinctPatch { number, ..patch });
        }
        Self { faults, has_labels }
    }

    /// The patch that a trial found.
    pub(super) fn of(&self, trial: &'a Trial) -> Option<DistinctPatch<'a>> {
        let repair = trial.repair.as_ref()?;
        let known = self.faults[&*trial.cell.fault][&*repair.identity];
        Some(DistinctPatch { repair, ..known })
    }

    /// Whether anything shows which patches of `fault` meet `criterion`.
    pub(super) fn can_tell(&self, fault: &Fault, criterion: Criterion) -> bool {
        let patches = self.faults.get(&*fault.id);
        let any =
            |is: &dyn Fn(&DistinctPatch) -> bool| patches.is_some_and(|it| it.values().any(is));
        match criterion {
            Criterion::Plausible => true,
            Criterion::HeldOut => fault.has_held_out,
            // In an old store, only a fault that was put in on purpose has a location.
            Criterion::SameTree => fault.has_fix.unwrap_or_else(|| {
                fault.localisation.is_some()
                    || fault.seeding.is_some()
                    || any(&|it| it.meets(criterion))
            }),
            // A fault without a patch needs no label, and leaving it out would flatter every rate.
            Criterion::Correct => {
                self.can_tell(fault, Criterion::SameTree)
                    || self.has_labels
                        && (!any(&|it| it.is_unjudged()) || any(&|it| it.label.is_some()))
            }
        }
    }

    /// The patches of one cell's trials, by number, each with the edits that this cell used.
    pub(super) fn found_by(&self, trials: &[&'a Trial]) -> Vec<FoundPatch<'a>> {
        let mut found = BTreeMap::new();
        for (patch, seed) in trials.iter().filter_map(|it| Some((self.of(it)?, it.seed))) {
            let first = FoundPatch {
                patch,
                seeds: Vec::new(),
            };
            found.entry(patch.number).or_insert(first).seeds.push(seed);
        }
        found.into_values().collect()
    }
}
