//! The results folder: finished trials that outlive any interruption.
//!
//! ```text
//! .regraft-results       marks the folder as ours
//! store/format           the version of this layout
//! store/lock             held by the one run that may write
//! store/plan.json        see `Ledger`; replaced atomically
//! store/trials.jsonl     see `Journal`
//! store/source.json      see `Source`; replaced atomically
//! store/baselines/       measurements of each fault; replaced atomically
//! store/replies/         each request to a model, with its reply
//! logs/                  what users' own programs printed; no part of the store
//! ```

mod journal;
mod ledger;
mod merge;
mod source;
#[cfg(test)]
mod tests;

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use regraft_core::file::replace_durably;
use regraft_report::record::{Experiment, Plan, Trial};
use regraft_search::Measurements;
use regraft_subject::folders::resolved;

use self::journal::Journal;
pub(super) use self::ledger::same_settings;
use self::ledger::{History, Ledger};
pub(crate) use self::merge::merge;
pub(crate) use self::source::Source;
use super::identity::Identities;
use super::shard::Shard;

const FORMAT: u32 = 1;
pub(super) const MARKER: &str = ".regraft-results";
/// Marks a replication package, whose store is only ever read.
pub(super) const PACKAGE_MARKER: &str = "regraft.package";
const LOG: &str = "regraft.log";
/// What a published report has at the top of its folder.
pub(super) const REPORT: [&str; 13] = [
    "evaluations.csv",
    "macros.tex",
    "trials.csv",
    "summary.csv",
    "comparisons.csv",
    "patches.csv",
    "plausible_edits.csv",
    "fronts.csv",
    "report.html",
    "tables",
    "figures",
    "README.md",
    regraft_report::MANIFEST,
];

/// A results folder that this process alone may write to.
pub(crate) struct Store {
    dir: PathBuf,
    journal: Mutex<Journal>,
    lock: File,
}

impl Store {
    /// Creates or reopens a results folder.
    pub(crate) fn open(dir: &Path) -> Result<Self> {
        refuse_package(dir)?;
        fs_err::create_dir_all(dir)?;
        if !dir.join(MARKER).exists() {
            check_unclaimed(dir)?;
            fs_err::write(dir.join(MARKER), "This folder holds results of Regraft.\n")?;
        }
        let versioned = has_known_format(dir)?;
        fs_err::create_dir_all(inner(dir, "baselines"))?;
        let (lock, path) = fs_err::File::create(inner(dir, "lock"))?.into_parts();
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!(
                "another run is using {}; wait for it, or choose another folder with --out",
                dir.display()
            ),
            Err(TryLockError::Error(error)) => bail!(
                "cannot lock {}: {error}; choose a file system with locks with --out",
                path.display()
            ),
        }
        let journal = Mutex::new(Journal::open(&inner(dir, "trials.jsonl"))?);
        if !versioned {
            replace(&inner(dir, "format"), format!("{FORMAT}\n").as_bytes())?;
            File::open(dir)?.sync_all()?;
        }
        let dir = dir.to_owned();
        Ok(Self { dir, journal, lock })
    }

    pub(crate) fn dir(&self) -> &Path {
        &self.dir
    }

    /// Where the run's log belongs.
    pub(crate) fn log_path(&self) -> PathBuf {
        self.dir.join(LOG)
    }

    /// Makes `plan` the folder's plan, and returns those of its trials that have finished, in
    /// plan order. Refuses a plan whose inputs differ from those of any stored trial.
    pub(crate) fn begin(
        &self,
        plan: Plan,
        identities: Identities,
        shard: Option<Shard>,
    ) -> Result<Vec<Trial>> {
        let mut trials = journal::read(&inner(&self.dir, "trials.jsonl"))?;
        let stored = trials.len();
        let mut ledger = Ledger::new(plan, identities, shard);
        match Ledger::read(&self.dir)? {
            Some(mut earlier) => {
                for (old, new) in &ledger.identities.renamed {
                    trials.extend(earlier.rename(old, new, &trials));
                }
                ledger.succeed(earlier, &trials).map_err(|change| {
                    anyhow::anyhow!(
                        "{} holds trials that were run with other inputs: {change}. Undo the \
                         change, choose another folder with --out, or delete this one",
                        self.dir.display()
                    )
                })?;
            }
            None => ensure!(
                trials.is_empty(),
                "{} has trials but has lost store/plan.json; restore it, or delete the folder",
                self.dir.display()
            ),
        }
        ledger.write(&self.dir)?;
        if trials.len() > stored {
            self.journal.lock().append(&trials[stored..])?;
        }
        Ok(ledger.select(trials))
    }

    /// Stores a finished trial. Once this returns, no crash can lose it.
    pub(crate) fn record(&self, trial: &Trial) -> Result<()> {
        self.journal.lock().append([trial]).with_context(|| {
            let dir = self.dir.display();
            format!(
                "cannot store a trial in {dir}; earlier ones are safe, and the same command resumes"
            )
        })
    }

    /// Keeps what was newly measured, so that trials and resumed runs work from the same. It is
    /// called once the plan is accepted: what led to a refusal is measured again next time, when the
    /// user may have mended its cause.
    pub(crate) fn save(&self, measurements: &Measurements) -> Result<()> {
        measurements.save_new(|key, json| replace(&measurement_path(&self.dir, key), json))
    }

    pub(crate) fn measurements(&self) -> Measurements {
        let dir = self.dir.clone();
        Measurements::stored(move |key| std::fs::read(measurement_path(&dir, key)).ok())
    }

    /// What earlier runs have planned in a folder; nothing if it is new.
    pub(crate) fn history(dir: &Path) -> Result<History> {
        has_known_format(dir)?;
        Ok(Ledger::read(dir)?
            .map(Ledger::into_history)
            .unwrap_or_default())
    }

    /// What a folder holds so far. A run may be writing to it.
    pub(crate) fn read(dir: &Path) -> Result<Experiment> {
        let (ledger, trials) = read_stored(dir)?;
        let plan = ledger.plan;
        Ok(Experiment { plan, trials })
    }
}

/// The package that `path` is, or lies in. The path need not exist.
pub(crate) fn package_around(path: &Path) -> Option<PathBuf> {
    let path = resolved(path).ok()?;
    let mut folders = path.ancestors();
    folders
        .find(|it| it.join(PACKAGE_MARKER).exists())
        .map(Path::to_owned)
}

/// A rerun that took trials from a package, or added its own, would confirm nothing.
pub(crate) fn refuse_package(dir: &Path) -> Result<()> {
    ensure!(
        package_around(dir).is_none(),
        "{} is in a replication package, which no run resumes from or writes to; choose a folder outside it with --out",
        dir.display()
    );
    Ok(())
}

/// Writes a store that holds only `experiment`, into a new folder.
pub(super) fn write_for_reading(dir: &Path, experiment: &Experiment) -> Result<()> {
    fs_err::create_dir_all(inner(dir, ""))?;
    fs_err::write(dir.join(MARKER), "This folder holds results of Regraft.\n")?;
    fs_err::write(inner(dir, "format"), format!("{FORMAT}\n"))?;
    Ledger::new(experiment.plan.clone(), Identities::default(), None).write(dir)?;
    Journal::open(&inner(dir, "trials.jsonl"))?.append(&experiment.trials)
}

fn measurement_path(dir: &Path, key: &str) -> PathBuf {
    let name = blake3::hash(key.as_bytes()).to_hex();
    inner(dir, &format!("baselines/{}.json", &name[..32]))
}

impl Drop for Store {
    fn drop(&mut self) {
        // A child that is between fork and exec shares the lock, so closing may not release it.
        let _ = self.lock.unlock();
    }
}

fn inner(dir: &Path, name: &str) -> PathBuf {
    dir.join("store").join(name)
}

/// The folder's ledger, and the finished trials of its plan.
fn read_stored(dir: &Path) -> Result<(Ledger, Vec<Trial>)> {
    has_known_format(dir)?;
    let ledger = Ledger::read(dir)?.with_context(|| {
        let dir = dir.display();
        format!("{dir} holds no stored trials; name a folder that `regraft run` wrote")
    })?;
    let trials = ledger.select(journal::read(&inner(dir, "trials.jsonl"))?);
    Ok((ledger, trials))
}

/// False if the folder has no version yet, and an error if it has one that is not ours.
fn has_known_format(dir: &Path) -> Result<bool> {
    let path = inner(dir, "format");
    let Some(bytes) = read_if_present(&path)? else {
        return Ok(false);
    };
    match String::from_utf8_lossy(&bytes).trim().parse::<u32>() {
        Ok(FORMAT) => Ok(true),
        Ok(newer) if newer > FORMAT => bail!(
            "{} has format {newer}, and this Regraft knows only format {FORMAT}; upgrade Regraft",
            dir.display()
        ),
        _ => bail!(
            "{} is damaged: it must hold a format's number",
            path.display()
        ),
    }
}

/// Refuses a folder that holds anything but a store or a published report.
fn check_unclaimed(dir: &Path) -> Result<()> {
    let is_report = dir.join("trials.csv").exists();
    for entry in fs_err::read_dir(dir)? {
        let name = entry?.file_name().display().to_string();
        let harmless = name.starts_with('.')
            || (is_report && (name == LOG || REPORT.contains(&name.as_str())));
        // A copy made with `cp *` lacks the marker, and a rival run may just have written it.
        ensure!(
            harmless || inner(dir, "plan.json").exists() || dir.join(MARKER).exists(),
            "{} is not a results folder: it holds {name}. Choose a new or empty one with --out",
            dir.display()
        );
    }
    Ok(())
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs_err::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        other => Ok(Some(other?)),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_durably(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
