//! Faults from someone else's collection: each bug is drafted, checked and then kept or listed.
//!
//! A bug is checked by the set-up that a matrix gives it, since one fault that a matrix refuses
//! would stop the whole experiment.

mod check;
mod folder;
mod verdict;

use std::collections::HashMap;

use anyhow::Result;
use rayon::prelude::*;
use regraft_core::Error::Interrupted;
use regraft_engine::Machine;
use regraft_subject::import::Bug;

use self::check::check;
pub(crate) use self::folder::Folder;
pub(crate) use self::verdict::{Cause, Imported, Verdict};
use crate::experiment::threads;

pub(crate) struct Options<'a> {
    pub python: Option<&'a str>,
    /// Whether to check again the bugs that did not reproduce.
    pub retries: bool,
}

/// Checks the `chosen` ones among `bugs`, and writes their faults. Calls `checked` after each.
pub(crate) fn import(
    machine: &Machine,
    bugs: &[Bug],
    chosen: &[bool],
    folder: &Folder,
    options: &Options,
    checked: &(dyn Fn(&Imported) + Sync),
) -> Result<Vec<Imported>> {
    let work = bugs.iter().zip(stems(bugs)).zip(chosen);
    let work = work.filter(|(_, is_chosen)| **is_chosen).enumerate();
    let done = work.par_bridge().map(|(position, ((bug, stem), _))| {
        let imported = import_one(machine, bug, &stem, folder, options)?;
        checked(&imported);
        Ok((position, imported))
    });
    let mut done: Vec<_> = threads(machine.jobs())?.install(|| done.collect::<Result<_>>())?;
    done.sort_by_key(|(position, _)| *position);
    Ok(done.into_iter().map(|(_, imported)| imported).collect())
}

fn import_one(
    machine: &Machine,
    bug: &Bug,
    stem: &str,
    folder: &Folder,
    options: &Options,
) -> Result<Imported> {
    let mut imported = Imported {
        bug: bug.id(),
        path: None,
        verdict: Verdict::default(),
    };
    let draft = match &bug.draft {
        Ok(draft) => draft,
        Err(why) => {
            imported.verdict = Verdict::refused(Cause::Unreadable, why.to_string());
            folder.note(stem, &imported, "")?;
            return Ok(imported);
        }
    };
    if let Some(kept) = folder.kept(stem, bug, draft)? {
        return Ok(kept);
    }
    let path = folder.write_draft(stem, bug, draft)?;
    let inputs = (
        fs_err::read(&path)?,
        options.python,
        Vec::from_iter(draft.files()),
    );
    let key = blake3::hash(format!("{inputs:?}").as_bytes()).to_string();
    if let Some(known) = folder.refused(stem, &key).filter(|_| !options.retries) {
        return Ok(known);
    }
    let verdict = check(machine, &path, draft, options.python);
    // An interrupted tool may have looked as if it failed.
    if machine.is_interrupted() {
        return Err(Interrupted.into());
    }
    imported.verdict = verdict?;
    imported.path = Some(match imported.verdict.cause {
        None => folder.fault(stem),
        Some(_) => path,
    });
    folder.note(stem, &imported, &key)?;
    if imported.verdict.cause.is_none() {
        folder.promote(stem)?;
    }
    Ok(imported)
}

/// A name for each bug's files. It stays the same whichever bugs are chosen.
fn stems(bugs: &[Bug]) -> Vec<String> {
    const LONGEST: usize = 100;
    let plain = |bug: &Bug| {
        let stem = (bug.id().to_lowercase())
            .replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
        String::from_iter(stem.chars().take(LONGEST))
    };
    let mut counts = HashMap::<String, usize>::new();
    for bug in bugs {
        *counts.entry(plain(bug)).or_default() += 1;
    }
    Vec::from_iter(bugs.iter().map(|bug| match plain(bug) {
        stem if counts[&stem] == 1 => stem,
        stem => format!(
            "{stem}-{}",
            &blake3::hash(bug.id().as_bytes()).to_hex()[..8]
        ),
    }))
}
