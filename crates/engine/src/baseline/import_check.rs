//! Proves that the tests use the variant's targets, without which every verdict would be false.

use std::path::Path;

use super::Baseline;
use super::survey::{PlainRuns, order};
use crate::outcome::Outcome;
use crate::prepared::PreparedProject;
use crate::worker::attempt::{Case, Order};
use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_core::{Error, Result};

/// Invalid in any language that a target may be written in.
const BREAK: &[u8] = b"broken on purpose by Regraft ) ] }\n";

pub(crate) fn check_imports(
    bench: &PreparedProject,
    baseline: &Baseline,
    plain: &PlainRuns,
    cases: &[&Case],
) -> Result<()> {
    let used = baseline.executed_targets();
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
                "the tests import {} instead of Regraft's {}, so no patch would reach them; \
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
    let broken = all_broken(bench);
    let mut permit = bench.machine.sandbox().admit()?;
    let intact = plain.pool.run(order(Some(cases)), &mut permit)?;
    let broken = Order {
        variant: &broken,
        ..order(Some(cases))
    };
    let broken = plain.pool.run(broken, &mut permit)?;
    if summary(bench, &intact.outcome) != summary(bench, &broken.outcome) {
        return Ok(());
    }
    // Where nothing passes and no probe can speak, a break need not show.
    if baseline.passing().is_empty() && !bench.targets().iter().all(|it| it.is_python()) {
        tracing::warn!("the tests fail alike with broken targets, and may not use them");
        return Ok(());
    }
    Err(Error::Input(
        "the tests give the same results when every target is broken on purpose, so they do not \
         use the targets; check `targets`, and set the subject's `pythonpath` to the folder \
         that they are imported from"
            .into(),
    ))
}

pub(crate) fn all_broken(bench: &PreparedProject) -> Variant {
    let files = (0..bench.targets().len()).map(|file| (file, BREAK.to_vec()));
    Variant::new(bench.targets(), files)
}

/// What a run showed, without the digits of the times and addresses that differ in every run.
fn summary(bench: &PreparedProject, outcome: &Outcome) -> (Ending, usize, Vec<u8>) {
    let mut said = Vec::from(outcome.message.as_bytes());
    said.extend(outcome.failures().flat_map(|test| test.error.bytes()));
    // A command that fails either way can show the difference only in its output.
    if !bench.has_agent() {
        said.extend(&outcome.output);
    }
    said.retain(|byte| !byte.is_ascii_hexdigit());
    (outcome.ending, outcome.failures().count(), said)
}

/// Whether `module` is the user's own `target`, or an installed file of the same import name.
fn is_rival(bench: &PreparedProject, target: &Path, module: &Path) -> bool {
    let environment = &bench.environment;
    let mut names = (environment.import_roots.iter()).filter_map(|it| target.strip_prefix(it).ok());
    if module
        .canonicalize()
        .is_ok_and(|real| real == bench.project.root.join(target))
    {
        // In a view, the variant is at the user's own path.
        return bench.world.uses_copies();
    }
    let installed = &environment.interpreter.path;
    names.any(|name| installed.iter().any(|it| it.join(name) == module))
}
