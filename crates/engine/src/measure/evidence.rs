//! What localisation goes by where the probes do not suffice.
//!
//! The shortcuts never see it, so stale or partial coverage can mislead a search but not a verdict.

use regraft_core::coverage::{Coverage, Location};
use regraft_core::file::read_at_most;
use regraft_core::{Error, Result};
use regraft_subject::results::{MOST_FILE_BYTES, matching};
use regraft_subject::weights::{Given, Targets, Traces, locate};

use super::c_coverage::c_coverage;
use crate::baseline::Baseline;
use crate::project::PreparedProject;
use crate::run::last_words;
use crate::worker::{Folder, Invocation, Role, UNKNOWN_HELPER_LIMIT, WorkerSpec};

/// Adds what follows from a build, from targets in other languages, and from given weights.
pub(super) fn with_evidence(mut baseline: Baseline, project: &PreparedProject) -> Result<Baseline> {
    if project.builds() {
        // Only a build shows whether a candidate compiles, and it may make anything of the text.
        baseline
            .tests
            .iter_mut()
            .for_each(|test| test.opaque = true);
    }
    let targets = Targets {
        root: project.snapshot.path(),
        files: project.targets(),
        lines: &baseline.coverage.files,
    };
    baseline.evidence = match &project.weights {
        Some(Given::Lcov { glob, command }) => {
            let tests = Vec::from_iter(baseline.tests.iter().map(|test| test.id.clone()));
            Some(trace(project, &targets, &tests, glob, command)?)
        }
        Some(Given::Csv { path, rows }) => {
            let mut coverage = with_unprobed_lines(baseline.coverage.clone(), project);
            coverage.weights = locate(path, rows, &targets)?;
            Some(coverage)
        }
        None if project.has_probes() => None,
        None => {
            let measured = c_coverage(&baseline, project)?;
            let coverage = measured.unwrap_or_else(|| baseline.coverage.clone());
            if unprobed(&coverage, project).next().is_some() {
                tracing::info!(
                    "without `weights`, lines that have no coverage are equally suspicious"
                );
            }
            Some(with_unprobed_lines(coverage, project))
        }
    };
    Ok(baseline)
}

/// Any test may execute any line that cannot be probed.
fn with_unprobed_lines(mut coverage: Coverage, project: &PreparedProject) -> Coverage {
    let lines = unprobed(&coverage, project).collect();
    coverage.at_import.union_with(&lines);
    coverage
}

fn unprobed(coverage: &Coverage, project: &PreparedProject) -> impl Iterator<Item = Location> {
    let files = coverage.files.iter().zip(project.targets()).enumerate();
    let unprobed =
        files.filter(|(_, (own, it))| !it.language().has_probes() && own.executable.is_empty());
    unprobed.flat_map(|(file, (own, _))| (1..=own.lines).map(move |line| Location { file, line }))
}

fn trace(
    project: &PreparedProject,
    targets: &Targets,
    tests: &[String],
    glob: &str,
    command: &[String],
) -> Result<Coverage> {
    let folder = Folder::new(project, project.targets(), project.world.setting(None))?;
    let (files, absent) = if command.is_empty() {
        let remedy = "add the `command` that writes them";
        (
            project.snapshot.files(),
            format!("the project has no file `{glob}`; {remedy}"),
        )
    } else {
        let spec = WorkerSpec::new(project);
        let invocation = Invocation::new(&spec, &folder, command);
        // Its exit code says nothing, since some tests fail.
        let (run, exit) =
            invocation.execute(Role::Helper, UNKNOWN_HELPER_LIMIT, &mut project.admit()?)?;
        let said = last_words(&run);
        if exit.is_err() {
            return Err(Error::Input(format!(
                "the command for LCOV did not finish:\n  {said}"
            )));
        }
        (
            folder.written(),
            format!("the command for LCOV wrote no file `{glob}`:\n  {said}"),
        )
    };
    let files = matching(glob, &files).map_err(Error::Input)?;
    if files.is_empty() {
        return Err(Error::Input(absent));
    }
    let mut traces = Traces::new(targets, tests);
    for path in files {
        let bytes = read_at_most(&folder.files.join(path), MOST_FILE_BYTES)?;
        traces.read(path, &bytes)?;
    }
    traces.finish(tests)
}
