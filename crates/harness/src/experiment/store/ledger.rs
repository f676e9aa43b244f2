//! The folder's plan, and the inputs behind every trial that it stores.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use regraft_report::record::{Cell, Fault, Plan, Trial};
use serde::{Deserialize, Serialize};

use super::{inner, read_if_present, replace};
use crate::experiment::identity::Identities;
use crate::experiment::provenance::joint_provenance;
use crate::experiment::settings::{IGNORED, with_defaults};
use crate::experiment::shard::Shard;

#[derive(Serialize, Deserialize)]
pub(super) struct Ledger {
    pub(super) plan: Plan,
    pub(super) shard: Option<Shard>,
    /// Faults and cells that have trials but have left the plan. They may come back, unchanged.
    dropped_faults: Vec<Fault>,
    dropped_cells: Vec<Cell>,
    #[serde(default)]
    pub(super) identities: Identities,
}

/// What a folder's earlier runs have planned.
#[derive(Default)]
pub(crate) struct History {
    /// Those of the last plan come first.
    pub(crate) faults: Vec<Fault>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) identities: Identities,
}

impl Ledger {
    pub(super) fn new(plan: Plan, identities: Identities, shard: Option<Shard>) -> Self {
        Self {
            plan,
            shard,
            dropped_faults: Vec::new(),
            dropped_cells: Vec::new(),
            identities,
        }
    }

    pub(super) fn read(dir: &Path) -> Result<Option<Self>> {
        let path = inner(dir, "plan.json");
        read_if_present(&path)?
            .map(|bytes| serde_json::from_slice(&bytes))
            .transpose()
            .with_context(|| {
                format!(
                    "{} is damaged; restore it, or delete the folder",
                    path.display()
                )
            })
    }

    pub(super) fn write(&self, dir: &Path) -> Result<()> {
        replace(&inner(dir, "plan.json"), &serde_json::to_vec_pretty(self)?)
    }

    pub(super) fn into_history(self) -> History {
        History {
            faults: [self.plan.faults, self.dropped_faults].concat(),
            cells: [self.plan.cells, self.dropped_cells].concat(),
            identities: self.identities,
        }
    }

    /// Records the fault `old` under the name `new` as well, and returns its `trials` under that name.
    pub(super) fn rename(&mut self, old: &str, new: &str, trials: &[Trial]) -> Vec<Trial> {
        let faults = self.plan.faults.iter().chain(&self.dropped_faults);
        let mut faults = Vec::from_iter(faults.filter(|it| it.id == old).cloned());
        let cells = self.plan.cells.iter().chain(&self.dropped_cells);
        let mut cells = Vec::from_iter(cells.filter(|it| it.key.fault == old).cloned());
        let mut trials = Vec::from_iter(trials.iter().filter(|it| it.cell.fault == old).cloned());
        let names = (faults.iter_mut().map(|it| &mut it.id))
            .chain(cells.iter_mut().map(|it| &mut it.key.fault))
            .chain(trials.iter_mut().map(|it| &mut it.cell.fault));
        names.for_each(|name| new.clone_into(name));
        self.dropped_faults.extend(faults);
        self.dropped_cells.extend(cells);
        let mut identity = Identities::default();
        identity.copy(&self.identities, old, new);
        self.identities.copy(&identity, new, new);
        trials
    }

    /// Takes over from the ledger under which `trials` ran, or says which of their inputs changed.
    pub(super) fn succeed(&mut self, earlier: Self, trials: &[Trial]) -> Result<(), String> {
        self.inherit_provenance(&earlier.plan, trials);
        let run_cells: HashSet<_> = trials.iter().map(|trial| &trial.cell).collect();
        let run_faults: HashSet<_> = run_cells.iter().map(|cell| &cell.fault).collect();

        let faults: HashMap<_, _> = self
            .plan
            .faults
            .iter()
            .map(|fault| (&fault.id, fault))
            .collect();
        let old_faults = earlier
            .plan
            .faults
            .into_iter()
            .chain(earlier.dropped_faults);
        for old in old_faults.filter(|fault| run_faults.contains(&fault.id)) {
            match faults.get(&old.id) {
                Some(new) => {
                    same_fault(&old, new)?;
                    earlier.identities.same_fault(&self.identities, &old.id)?;
                }
                None => {
                    self.identities.copy(&earlier.identities, &old.id, &old.id);
                    self.dropped_faults.push(old);
                }
            }
        }

        let cells: HashMap<_, _> = self
            .plan
            .cells
            .iter()
            .map(|cell| (&cell.key, cell))
            .collect();
        let old_cells = earlier.plan.cells.into_iter().chain(earlier.dropped_cells);
        for old in old_cells.filter(|cell| run_cells.contains(&cell.key)) {
            match cells.get(&old.key) {
                Some(new) => same_settings(&old, new)?,
                None => self.dropped_cells.push(old),
            }
        }
        Ok(())
    }

    /// Stored trials keep their origin. This run is named too if it has any trial to add.
    fn inherit_provenance(&mut self, earlier: &Plan, trials: &[Trial]) {
        let stored: HashSet<_> = trials.iter().map(|it| (&it.cell, it.seed)).collect();
        let own = (self.plan.trials().enumerate())
            .filter(|(position, _)| self.shard.is_none_or(|shard| shard.holds(*position)));
        let (done, due): (Vec<_>, Vec<_>) = own.partition(|(_, trial)| stored.contains(trial));
        let origins = [(earlier, !done.is_empty()), (&self.plan, !due.is_empty())];
        let origins = origins.into_iter().filter(|it| it.1).map(|it| it.0);
        self.plan.provenance = joint_provenance(origins);
    }

    /// Gives the position of a trial in the plan, if it has one.
    pub(super) fn positions(&self) -> impl Fn(&Trial) -> Option<usize> {
        let positions: HashMap<_, _> = self.plan.trials().zip(0..).collect();
        move |trial| positions.get(&(&trial.cell, trial.seed)).copied()
    }

    /// The trials that belong to the plan, once each and in its order.
    pub(super) fn select(&self, trials: Vec<Trial>) -> Vec<Trial> {
        let position = self.positions();
        let mut placed = BTreeMap::new();
        for trial in trials {
            if let Some(position) = position(&trial) {
                placed.entry(position).or_insert(trial);
            }
        }
        placed.into_values().collect()
    }
}

pub(super) fn same_fault(old: &Fault, new: &Fault) -> Result<(), String> {
    let id = &old.id;
    if old.fingerprint == new.fingerprint {
        Ok(())
    } else if old.interpreter != new.interpreter {
        Err(format!(
            "{id} ran on {}, not {}",
            old.interpreter, new.interpreter
        ))
    } else {
        Err(format!("the files, edits or test set-up of {id} differ"))
    }
}

pub(crate) fn same_settings(old: &Cell, new: &Cell) -> Result<(), String> {
    let [was, is] = [old, new].map(|cell| with_defaults(&cell.settings));
    let names: BTreeSet<_> = was.keys().chain(is.keys()).collect();
    let changes = Vec::from_iter(names.into_iter().filter_map(|name| {
        let [was, is] = [&was, &is].map(|it| it.get(name).map_or("unset", String::as_str));
        (was != is && was != IGNORED && is != IGNORED)
            .then(|| format!("`{name}` was {was}, not {is}"))
    }));
    if changes.is_empty() {
        return Ok(());
    }
    Err(format!("in {}, {}", old.key.id(), changes.join(" and ")))
}
