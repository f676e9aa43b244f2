//! Tests that cannot be loaded, which may be the fault's doing.

use std::collections::BTreeSet;

use super::survey::{PlainRuns, cannot_load, last_words, list};
use super::{Baseline, Known};
use crate::coverage::{Coverage, Location};
use crate::outcome::TestStatus;
use crate::runner::workbench::Workbench;
use crate::runner::worker::attempt::Run;
use crate::{Error, Result};

/// The id of a test that no runner has, and that passes if all the others load.
pub(crate) const LOADING: &str = "(loading the tests)";

impl Baseline {
    /// Why the tests do not load, if they do not. The baseline then has one failing test, which a
    /// variant passes by making them load.
    #[doc(hidden)]
    pub fn load_error(&self) -> Option<&str> {
        let test = self.tests.first().filter(|test| test.id == LOADING)?;
        Some(&test.error)
    }
}

/// The baseline of a project whose tests did not load with probes, unless no edit could help.
pub(crate) fn unloadable(
    bench: &Workbench,
    plain: &PlainRuns,
    with_probes: &Run,
    mut coverage: Coverage,
) -> Result<Baseline> {
    if with_probes.outcome.message.is_empty() {
        return Err(Error::Input(format!(
            "no test was found in {}; name the tests after `--`",
            bench.project.root.display()
        )));
    }
    // Probes move the lines that a traceback names.
    let listed = list(bench, &plain.pool)?;
    if listed.outcome.message.is_empty() {
        return Err(cannot_load(with_probes));
    }
    if said(&listed).contains("No module named") {
        return Err(Error::Input(format!(
            "the tests cannot be loaded, because a module is missing from {}; install it, choose \
             another interpreter with --python, or leave those tests out after `--`:\n  {}",
            bench.project.python.display(),
            last_words(&listed)
        )));
    }
    let frames = frames_in_text(bench, &listed);
    if frames.is_empty() && coverage.at_import.is_empty() {
        return Err(cannot_load(&listed));
    }
    coverage.tests.insert(LOADING.into(), Default::default());
    Ok(Baseline {
        tests: vec![Known {
            id: LOADING.into(),
            status: TestStatus::Missing,
            error: last_words(&listed),
            seconds: 0.0,
            alone_seconds: 0.0,
            unfaulted_seconds: None,
            opaque: false,
            needs_company: false,
        }],
        excluded: Default::default(),
        coverage,
        globals: vec![BTreeSet::new(); bench.targets().len()],
        evidence: None,
        load_seconds: listed.load_seconds,
        modules: Vec::new(),
        tracebacks: [(LOADING.into(), frames)].into(),
        test_holders: listed.listing.holders.clone(),
    })
}

fn said(run: &Run) -> String {
    let output = String::from_utf8_lossy(&run.outcome.output);
    format!("{output}\n{}", run.outcome.message)
}

/// The lines of the targets that a failure to load names, the last one first. pytest writes
/// `m.py:3: in f`, and Python `File "/copy/m.py", line 3`.
pub(crate) fn frames_in_text(bench: &Workbench, run: &Run) -> Vec<Location> {
    if run.outcome.message.is_empty() {
        return Vec::new();
    }
    let mut frames = Vec::new();
    for text in said(run).lines().rev() {
        let Some((path, rest)) = text.split_once(".py") else {
            continue;
        };
        let rest = rest.strip_prefix("\", line ").or(rest.strip_prefix(':'));
        let digits = rest.and_then(|it| it.split(|c: char| !c.is_ascii_digit()).next());
        let path = format!("/{}.py", path.replace('"', "/"));
        let files = bench.targets().iter().enumerate();
        let files = files.filter(|(_, it)| path.ends_with(&format!("/{}", it.path)));
        if let Some((file, _)) = files.max_by_key(|(_, it)| it.path.len())
            && let Some(line) = digits.and_then(|it| it.parse().ok())
            && line > 0
            && !frames.contains(&Location { file, line })
        {
            frames.push(Location { file, line });
        }
    }
    frames
}
