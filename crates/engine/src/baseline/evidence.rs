//! What localisation goes by where the probes do not suffice.
//!
//! The shortcuts never see it, so stale or partial coverage can mislead a search but not a verdict.

use super::Baseline;
use crate::baseline::survey::last_words;
use crate::prepared::PreparedProject;
use crate::worker::command::{Invocation, UNKNOWN_HELPER_LIMIT};
use crate::worker::folder::Folder;
use crate::worker::launch::Role;
use crate::worker::pool::Recipe;
use regraft_core::coverage::{Coverage, Location};
use regraft_core::file::read_at_most;
use regraft_core::{Error, Result};
use regraft_subject::results::{MOST_FILE_BYTES, matching};
use regraft_subject::weights::{Source, Targets, Traces, locate};

impl Baseline {
    /// Adds what follows from a build, from targets in other languages, and from given weights.
    pub(crate) fn completed(mut self, bench: &PreparedProject) -> Result<Self> {
        if bench.builds() {
            // Only a build shows whether a candidate compiles, and it may make anything of the text.
            self.tests.iter_mut().for_each(|test| test.opaque = true);
        }
        let targets = Targets {
            root: bench.template.path(),
            files: bench.targets(),
            lines: &self.coverage.files,
        };
        self.evidence = match bench.project.weights.as_ref().map(|given| &given.0) {
            Some(Source::Lcov { glob, command }) => {
                let tests = Vec::from_iter(self.tests.iter().map(|test| test.id.clone()));
                Some(trace(bench, &targets, &tests, glob, command)?)
            }
            Some(Source::Csv { path, rows }) => {
                let mut coverage = self.with_unprobed_lines(bench);
                coverage.weights = locate(path, rows, &targets)?;
                Some(coverage)
            }
            None if bench.targets().iter().all(|file| file.is_python()) => None,
            None => {
                tracing::info!(
                    "without `weights`, lines that are not Python are equally suspicious"
                );
                Some(self.with_unprobed_lines(bench))
            }
        };
        Ok(self)
    }

    /// Any test may execute any line that is not Python.
    fn with_unprobed_lines(&self, bench: &PreparedProject) -> Coverage {
        let mut coverage = self.coverage.clone();
        let files = self.coverage.files.iter().zip(bench.targets()).enumerate();
        let unprobed = files.filter(|(_, (_, source))| !source.is_python());
        let lines = unprobed
            .flat_map(|(file, (own, _))| (1..=own.lines).map(move |line| Location { file, line }));
        coverage.at_import.union_with(&lines.collect());
        coverage
    }
}

fn trace(
    bench: &PreparedProject,
    targets: &Targets,
    tests: &[String],
    glob: &str,
    command: &[String],
) -> Result<Coverage> {
    let folder = Folder::new(bench, bench.targets(), bench.world.setting(None))?;
    let (files, absent) = if command.is_empty() {
        let remedy = "add the `command` that writes them";
        (
            bench.template.files(),
            format!("the project has no file `{glob}`; {remedy}"),
        )
    } else {
        let invocation = Invocation {
            recipe: &Recipe::new(bench),
            folder: &folder,
            words: command,
        };
        // Its exit code says nothing, since some tests fail.
        let (run, exit) = invocation.execute(
            Role::Helper,
            UNKNOWN_HELPER_LIMIT,
            &mut bench.machine.sandbox().admit()?,
        )?;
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
