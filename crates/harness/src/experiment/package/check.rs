//! That a package holds what was run, and that it can be moved.

use std::path::Path;

use anyhow::{Result, anyhow};
use regraft_engine::Machine;
use regraft_report::record::{Cell, Plan};
use walkdir::WalkDir;

use super::request::Request;
use crate::experiment::applied::{Applied, apply_faults};
use crate::experiment::identity::Identities;
use crate::experiment::prepare::recorded_settings;
use crate::experiment::store::{Store, same_settings};

/// The matrix's faults, unless it or they have changed since `plan` was stored. No test is run.
pub(super) fn unchanged_inputs<'a>(
    request: &Request<'a>,
    plan: &Plan,
    machine: &Machine,
) -> Result<Vec<Applied<'a>>> {
    let (matrix, specs) = (request.matrix, request.matrix.cells());
    let refusal = |change: String| {
        let (file, results) = (request.file.display(), request.results.display());
        anyhow!(
            "{file} no longer gives the trials in {results}: {change}. Undo the change, or run it again"
        )
    };
    if matrix.seeds != plan.seeds
        || !specs
            .iter()
            .map(|it| &it.key)
            .eq(plan.cells.iter().map(|it| &it.key))
    {
        return Err(refusal("its faults, rows or seeds differ".to_owned()));
    }
    for (spec, stored) in specs.iter().zip(&plan.cells) {
        let settings = recorded_settings(spec, &matrix.axes)?;
        if settings != stored.settings {
            same_settings(
                stored,
                &Cell {
                    settings,
                    ..stored.clone()
                },
            )
            .map_err(refusal)?;
        }
    }
    let history = Store::history(request.results)?;
    let mut applied = apply_faults(&matrix.faults, request.file, request.python, machine)?;
    let identities = Identities::assign(&mut applied, &history.faults, &history.identities);
    for (fault, stored) in applied.iter().zip(&plan.faults) {
        let (id, was, is) = (&stored.id, &stored.interpreter, fault.project.interpreter());
        if was != is {
            return Err(anyhow!(
                "{id} ran on {was}, not {is}; name that interpreter with --python"
            ));
        }
        if fault.fingerprint_of(&fault.files, &fault.project) != stored.fingerprint {
            return Err(refusal(format!(
                "the files, edits or test set-up of {id} differ"
            )));
        }
        history
            .identities
            .same_fault(&identities, id)
            .map_err(refusal)?;
    }
    Ok(applied)
}

/// Warns of files in which the user wrote a path of this machine, and returns the package's size.
pub(super) fn portable(package: &Path, matrix: &Path) -> Result<u64> {
    let folders = [
        std::env::home_dir(),
        fs_err::canonicalize(matrix)?.parent().map(Path::to_owned),
    ];
    let folders = Vec::from_iter(
        folders
            .iter()
            .flatten()
            .filter(|it| it.parent().is_some())
            .map(|it| format!("{}/", it.display())),
    );
    let (mut size, mut naming) = (0, Vec::new());
    for entry in WalkDir::new(package).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let bytes = fs_err::read(entry.path())?;
            size += bytes.len() as u64;
            let text = String::from_utf8_lossy(&bytes);
            if folders.iter().any(|it| text.contains(it)) {
                naming.push(entry.path().strip_prefix(package)?.display().to_string());
            }
        }
    }
    if !naming.is_empty() {
        tracing::warn!(
            "these files of the package name a folder of this machine, which others lack: {}",
            naming.join(", ")
        );
    }
    Ok(size)
}
