//! A replication package: the inputs of an experiment and its stored trials, fit to be moved anywhere.
//!
//! ```text
//! README.md, regraft.package
//! matrix.yaml         with the files of its rows beside it, as they were
//! inputs/             faults, subjects, and the sources that are the user's own folders
//! requirements/       the packages that each environment had
//! store/              the plan and its trials
//! trials.csv          and the tables and figures that the style lists
//! ```

mod check;
mod copy;
mod document;
mod inputs;
mod layout;
mod pins;
mod readme;
mod references;
mod request;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use regraft_engine::Machine;
use regraft_report::Options;
use regraft_report::record::{Experiment, Trial};
use regraft_subject::folders::resolved;
use regraft_technique::REPLIES;

pub(crate) use self::request::Request;
use super::presentation::Presentation;
use super::store::{MARKER, PACKAGE_MARKER, Source, Store, write_for_reading};

/// Writes the whole package or nothing, and returns its size.
pub(crate) fn pack(request: Request, mut experiment: Experiment, machine: &Machine) -> Result<u64> {
    let (matrix, out) = (request.matrix, resolved(request.out)?);
    let is_free = !out.exists() || out.read_dir().is_ok_and(|mut it| it.next().is_none());
    ensure!(
        is_free,
        "{} exists and is not empty; delete it, or choose another folder with --out",
        request.out.display()
    );
    let applied = check::unchanged_inputs(&request, &experiment.plan, machine)?;

    let parent = out.parent().unwrap_or(&out);
    fs_err::create_dir_all(parent)?;
    let draft = tempfile::Builder::new()
        .prefix(".regraft-")
        .tempdir_in(parent)?;
    let package = &draft.path().join("package");
    // As results, the draft is passed over if it lies in a folder that is being copied.
    fs_err::write(draft.path().join(MARKER), "")?;

    let own = matrix
        .faults
        .iter()
        .filter(|it| it.subject().folder().is_some());
    let own = HashSet::<_>::from_iter(own.map(|it| it.id()));
    let quoting = experiment
        .trials
        .iter_mut()
        .filter(|it| !own.contains(&*it.cell.fault));
    quoting.for_each(remove_diffs);
    write_for_reading(package, &experiment)?;
    // A request to a model quotes the source too, even that of a fault which the matrix has dropped.
    let ever_run = Store::history(request.results)?.faults;
    let replies = request.results.join(REPLIES);
    let has_replies = replies.is_dir() && ever_run.iter().all(|it| own.contains(&*it.id));
    if has_replies {
        copy::Copier::new(package).copy(&replies, Path::new(REPLIES))?;
    }
    inputs::write(&request, &applied, package)?;

    let Presentation { style, labels, .. } = request.presentation.clone();
    let options = Options {
        quote_source: false,
        style,
        labels,
        differences: Vec::new(),
    };
    let overview = regraft_report::write_excerpt(&experiment, package, &options)?;
    let (matrix_file, presentation) = (
        Some(package.join(layout::MATRIX)),
        matrix.presentation.clone(),
    );
    Source {
        matrix: matrix_file,
        presentation,
    }
    .write(package)?;
    let mut options = String::new();
    for (option, file) in &request.replacements {
        let place = format!(
            "inputs/{option}.{}",
            if *option == "style" { "yaml" } else { "csv" }
        );
        copy::Copier::new(package).copy(file, place.as_ref())?;
        options += &format!(" --{option} {place}");
    }
    let contents = readme::Contents {
        has_every_source: own.len() == matrix.faults.len(),
        has_replies,
        has_pins: package.join(layout::REQUIREMENTS).exists(),
        options,
    };
    let readme = readme::text(&experiment, &overview.headline, &contents);
    fs_err::write(package.join("README.md"), readme)?;
    fs_err::write(
        package.join(PACKAGE_MARKER),
        "This folder is a replication package of Regraft. No run writes to it.\n",
    )?;
    let bytes = check::portable(package, request.file)?;
    fs_err::rename(package, out)?;
    Ok(bytes)
}

/// Its edit lists stay, and hold only positions and new code.
fn remove_diffs(trial: &mut Trial) {
    let of_repair = trial.repair.iter_mut().map(|it| &mut it.diff);
    let members = trial
        .findings
        .front
        .iter_mut()
        .flat_map(|it| &mut it.members);
    let diffs = of_repair.chain(members.map(|it| &mut it.diff));
    diffs.chain([&mut trial.diff]).for_each(String::clear);
}
