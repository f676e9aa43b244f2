//! Joining the shards of one plan.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use regraft_report::record::{Experiment, Plan, Status, Trial};

use super::ledger::{same_fault, same_settings};
use super::{Source, Store, inner, read_stored, refuse_package, replace};
use crate::experiment::identity::Identities;
use crate::experiment::provenance::joint_provenance;
use crate::experiment::shard::Shard;

/// One shard's folder.
struct Part<'a> {
    dir: &'a Path,
    shard: Shard,
    plan: Plan,
    identities: Identities,
    trials: Vec<Trial>,
}

/// Stores the trials of all the shards in `out`, as if one run had made them. Nothing is written
/// unless the shards are complete and agree. Merging again is harmless.
pub(crate) fn merge(dirs: &[PathBuf], out: &Path) -> Result<Experiment> {
    let mut parts: Vec<_> = dirs
        .iter()
        .map(|dir| Part::read(dir))
        .collect::<Result<_>>()?;
    parts.sort_by_key(|part| part.shard.index);
    let first = parts.first().context("name the folders of the shards")?;
    for part in &parts {
        first.agrees_with(part).map_err(|difference| {
            anyhow::anyhow!(
                "{} and {} are not shards of one experiment: {difference}. Run every shard from \
                 the same matrix",
                first.dir.display(),
                part.dir.display()
            )
        })?;
        ensure!(
            out.canonicalize().ok() != Some(fs_err::canonicalize(part.dir)?),
            "{} is one of the shards; choose another folder with --out",
            out.display()
        );
    }
    check_each_once(&parts, first.shard.count)?;
    parts.iter().try_for_each(Part::check_finished)?;

    refuse_package(out)?;
    let cells = Vec::from_iter(first.plan.cells.iter().map(|cell| &cell.key));
    regraft_report::check_folder(out, &cells)?;
    let source = Source::read(first.dir)?;
    let store = Store::open(out)?;
    let stored = store.begin(joint_plan(first, &parts), first.identities.clone(), None)?;
    let stored: HashSet<_> = stored
        .iter()
        .map(|trial| (&trial.cell, trial.seed))
        .collect();
    // The first shard's measurements are copied last, and so match the plan.
    for part in parts.iter().rev() {
        copy_files("baselines", part.dir, out)?;
        copy_files("replies", part.dir, out)?;
        let new = part
            .trials
            .iter()
            .filter(|trial| !stored.contains(&(&trial.cell, trial.seed)));
        store.journal.lock().append(new)?;
    }
    source.write(out)?;
    Store::read(out)
}

impl<'a> Part<'a> {
    fn read(dir: &'a Path) -> Result<Self> {
        let (ledger, mut trials) = read_stored(dir)?;
        let shard = ledger.shard.with_context(|| {
            format!(
                "{} is not a shard: it was run without --shard",
                dir.display()
            )
        })?;
        {
            let position = ledger.positions();
            trials.retain(|trial| position(trial).is_some_and(|position| shard.holds(position)));
        }
        Ok(Self {
            dir,
            shard,
            plan: ledger.plan,
            identities: ledger.identities,
            trials,
        })
    }

    fn agrees_with(&self, other: &Self) -> Result<(), String> {
        let (ours, theirs) = (&self.plan, &other.plan);
        let same_faults = ours
            .faults
            .iter()
            .map(|fault| &fault.id)
            .eq(theirs.faults.iter().map(|fault| &fault.id));
        let same_cells = ours
            .cells
            .iter()
            .map(|cell| &cell.key)
            .eq(theirs.cells.iter().map(|cell| &cell.key));
        for (what, same) in [
            ("numbers of shards", self.shard.count == other.shard.count),
            ("names", ours.name == theirs.name),
            ("faults", same_faults),
            (
                "levels, algorithms or axes",
                same_cells && ours.axes == theirs.axes,
            ),
            ("seeds", ours.seeds == theirs.seeds),
            ("published results", ours.published == theirs.published),
        ] {
            if !same {
                return Err(format!("their {what} differ"));
            }
        }
        ours.faults
            .iter()
            .zip(&theirs.faults)
            .try_for_each(|(a, b)| same_fault(a, b))?;
        (ours.faults.iter())
            .try_for_each(|it| self.identities.same_fault(&other.identities, &it.id))?;
        ours.cells
            .iter()
            .zip(&theirs.cells)
            .try_for_each(|(a, b)| same_settings(a, b))
    }

    fn check_finished(&self) -> Result<()> {
        let due = (0..self.plan.trials().count())
            .filter(|&position| self.shard.holds(position))
            .count();
        ensure!(
            self.trials.len() == due,
            "shard {} in {} has finished {} of its {due} trials; run it again to resume",
            self.shard,
            self.dir.display(),
            self.trials.len()
        );
        Ok(())
    }
}

fn check_each_once(parts: &[Part<'_>], count: usize) -> Result<()> {
    if let Some([a, b]) = parts.array_windows().find(|[a, b]| a.shard == b.shard) {
        let (first, second) = (a.dir.display(), b.dir.display());
        bail!(
            "shard {} is given twice, as {first} and {second}; leave one out",
            a.shard
        );
    }
    let present: HashSet<_> = parts.iter().map(|part| part.shard.index).collect();
    let missing = (0..count).filter(|index| !present.contains(index));
    let mut missing: Vec<_> = missing
        .take(11)
        .map(|index| format!("{index}/{count}"))
        .collect();
    if let Some(last) = missing.get_mut(10) {
        "…".clone_into(last);
    }
    ensure!(
        missing.is_empty(),
        "shards are missing: {}; run them and name their folders",
        missing.join(", ")
    );
    Ok(())
}

/// The first shard's plan, with what the others saw differently.
fn joint_plan(first: &Part<'_>, parts: &[Part<'_>]) -> Plan {
    let mut plan = first.plan.clone();
    plan.provenance = joint_provenance(parts.iter().map(|part| &part.plan));
    // Each shard measures the faults for itself, and a race in a test can change its coverage.
    let mut disputed = BTreeSet::new();
    for part in parts {
        for (index, fault) in part.plan.faults.iter().enumerate() {
            if !fault
                .excluded
                .keys()
                .eq(first.plan.faults[index].excluded.keys())
            {
                disputed.insert(fault.id.as_str());
                plan.faults[index].excluded.extend(fault.excluded.clone());
            }
        }
        let differing = part
            .plan
            .cells
            .iter()
            .zip(&first.plan.cells)
            .filter(|(a, b)| a != b);
        disputed.extend(differing.map(|(cell, _)| cell.key.fault.as_str()));
    }
    let trials = || parts.iter().flat_map(|part| &part.trials);
    let is_too_slow = |trial: &&Trial| trial.status == Status::BaselineTimeout;
    let too_slow: HashSet<_> = trials().filter(is_too_slow).map(|it| &it.cell).collect();
    let searched = trials().filter(|it| !is_too_slow(it) && too_slow.contains(&it.cell));
    disputed.extend(searched.map(|it| it.cell.fault.as_str()));
    if !disputed.is_empty() {
        let faults = Vec::from_iter(disputed.iter().copied()).join(", ");
        tracing::warn!(
            "the shards differ on the tests, the suspicious code or `baseline_timeout` of {faults}, \
             so some test's result or time varies; the report shows the counts of shard 0"
        );
        (plan.provenance).insert("Measured differently by the shards".into(), faults);
    }
    plan
}

fn copy_files(folder: &str, from: &Path, to: &Path) -> Result<()> {
    if !inner(from, folder).exists() {
        return Ok(());
    }
    fs_err::create_dir_all(inner(to, folder))?;
    for file in fs_err::read_dir(inner(from, folder))? {
        let file = file?;
        if file
            .path()
            .extension()
            .is_some_and(|extension| extension == "json")
        {
            replace(
                &inner(to, folder).join(file.file_name()),
                &fs_err::read(file.path())?,
            )?;
        }
    }
    Ok(())
}
