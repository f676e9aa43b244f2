//! Proves that the tests use the variant's targets, without which every verdict would be false.

use std::path::Path;

use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_core::{Error, Result};

use crate::baseline::Baseline;
use crate::outcome::Outcome;
use crate::project::PreparedProject;
use crate::run::{Case, RunRequest};
use crate::runs::plain::PlainRuns;

/// Invalid in any language that a target may be written in.
const BREAK: &[u8] = b"broken on purpose by Regraft ) ] }\n";

pub(super) fn check_imports(baseline: &Baseline, plain: &PlainRuns, cases: &[Case]) -> Result<()> {
    let (project, used) = (plain.project(), baseline.executed_targets());
    for (target, _) in project
        .targets()
        .iter()
        .zip(&used)
        .filter(|(_, used)| !**used)
    {
        let is_rival =
            |module: &&std::path::PathBuf| is_rival(project, Path::new(&target.path), module);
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
    let broken = all_broken(project);
    let mut permit = project.admit()?;
    let intact = plain.pool.run(RunRequest::of(cases), &mut permit)?;
    let broken = RunRequest {
        variant: &broken,
        ..RunRequest::of(cases)
    };
    let broken = plain.pool.run(broken, &mut permit)?;
    if summary(project, &intact.outcome) != summary(project, &broken.outcome) {
        return Ok(());
    }
    // Where nothing passes and no probe can speak, a break need not show.
    if baseline.passing().is_empty() && !project.has_probes() {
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

pub(super) fn all_broken(project: &PreparedProject) -> Variant {
    let files = (0..project.targets().len()).map(|file| (file, BREAK.to_vec()));
    Variant::new(project.targets(), files)
}

/// What a run showed, without the digits of the times and addresses that differ in every run.
fn summary(project: &PreparedProject, outcome: &Outcome) -> (Ending, usize, Vec<u8>) {
    let mut said = Vec::from(outcome.message.as_bytes());
    said.extend(outcome.failures().flat_map(|test| test.error.bytes()));
    // A command that fails either way can show the difference only in its output.
    if !project.has_agent() {
        said.extend(&outcome.output);
    }
    said.retain(|byte| !byte.is_ascii_hexdigit());
    (outcome.ending, outcome.failures().count(), said)
}

/// Whether `module` is the user's own `target`, or an installed file of the same import name.
fn is_rival(project: &PreparedProject, target: &Path, module: &Path) -> bool {
    let environment = &project.environment;
    let mut names = (environment.import_roots.iter()).filter_map(|it| target.strip_prefix(it).ok());
    if module
        .canonicalize()
        .is_ok_and(|real| real == project.root.join(target))
    {
        // In a view, the variant is at the user's own path.
        return project.world.uses_copies();
    }
    let installed = &environment.interpreter.path;
    names.any(|name| installed.iter().any(|it| it.join(name) == module))
}
