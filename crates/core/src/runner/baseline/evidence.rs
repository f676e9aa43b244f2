//! What localisation goes by where the probes do not suffice.
//!
//! The shortcuts never see it, so stale or partial coverage can mislead a search but not a verdict.

use super::Baseline;
use crate::coverage::{Coverage, Location};
use crate::file::read_at_most;
use crate::results::{MOST_FILE_BYTES, matching};
use crate::runner::baseline::survey::last_words;
use crate::runner::workbench::Workbench;
use crate::runner::worker::command::{Invocation, UNKNOWN_HELPER_LIMIT};
use crate::runner::worker::folder::Folder;
use crate::runner::worker::launch::Role;
use crate::runner::worker::pool::Recipe;
use crate::weights::{Source, Targets, Traces, locate};
use crate::{Error, Result};

impl Baseline {
    /// Adds what follows from a build, from targets in other languages, and from given weights.
    pub(in crate::runner) fn completed(mut self, bench: &Workbench) -> Result<Self> {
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
            Some(Source::Csv { path, rows }) => Some(Coverage {
                weights: locate(path, rows, &targets)?,
                ..self.with_unprobed_lines(bench)
            }),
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
    fn with_unprobed_lines(&self, bench: &Workbench) -> Coverage {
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
    bench: &Workbench,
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
            &mut bench.machine.admit()?,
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
