//! Proves that the tests use the copy's targets, without which every verdict would be false.

use std::path::Path;

use super::attempt::{Case, Order};
use super::baseline::Baseline;
use super::survey::{PlainRuns, order};
use super::workbench::Workbench;
use crate::outcome::{Ending, Outcome};
use crate::patch::Variant;
use crate::{Error, Result};

/// Invalid in any language that a target may be written in.
const BREAK: &[u8] = b"broken on purpose by Regraft ) ] }\n";

pub(super) fn check_imports(
    bench: &Workbench,
    baseline: &Baseline,
    plain: &PlainRuns,
    cases: &[&Case],
) -> Result<()> {
    let mut executed = baseline.coverage.at_import.clone();
    (baseline.coverage.tests.values()).for_each(|lines| executed.union_with(lines));
    let mut used = vec![false; bench.targets().len()];
    executed.iter().for_each(|line| used[line.file] = true);
    for (target, _) in bench
        .targets()
        .iter()
        .zip(&used)
        .filter(|(_, used)| !**used)
    {
        let is_rival =
            |module: &&std::path::PathBuf| is_rival(bench, Path::new(&target.path), module);
        if let Some(rival) = baseline.modules.iter().find(is_rival) {
            return Err(Error::Input(format!(
                "the tests import {} instead of a copy of {}, so no patch would reach them; \
                 remove what puts that folder first on sys.path, or set the subject's `pythonpath`",
                rival.display(),
                target.path
            )));
        }
    }
    // A probe that fired is a deliberate change that the tests ran into.
    if used.contains(&true) || cases.is_empty() {
        return Ok(());
    }
    let targets = bench.targets();
    let broken = Variant::new(
        targets,
        (0..targets.len()).map(|file| (file, BREAK.to_vec())),
    );
    let mut permit = bench.machine.admit()?;
    let intact = plain.pool.run(order(Some(cases)), &mut permit)?;
    let broken = Order {
        variant: &broken,
        ..order(Some(cases))
    };
    let broken = plain.pool.run(broken, &mut permit)?;
    // A command that fails either way can show the difference only in its output.
    let by_output = !bench.has_agent() && intact.outcome.output != broken.outcome.output;
    if by_output || summary(&intact.outcome) != summary(&broken.outcome) {
        return Ok(());
    }
    Err(Error::Input(
        "the tests give the same results when every target is broken on purpose, so they do not \
         use the copy's targets; check `targets`, and set the subject's `pythonpath` to the folder \
         that they are imported from"
            .into(),
    ))
}

fn summary(outcome: &Outcome) -> (Ending, Vec<&str>) {
    let failures = outcome.failures().map(|test| test.error.as_str());
    (outcome.ending, failures.collect())
}

/// Whether `module` is the user's own `target`, or an installed file of the same import name.
fn is_rival(bench: &Workbench, target: &Path, module: &Path) -> bool {
    let environment = &bench.environment;
    let mut names = (environment.import_roots.iter()).filter_map(|it| target.strip_prefix(it).ok());
    module
        .canonicalize()
        .is_ok_and(|real| real == bench.project.root.join(target))
        || names.any(|name| {
            environment
                .interpreter
                .path
                .iter()
                .any(|it| it.join(name) == module)
        })
}
