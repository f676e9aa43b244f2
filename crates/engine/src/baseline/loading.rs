//! Tests that cannot be loaded, which may be the fault's doing.

use std::collections::BTreeSet;

use super::survey::{PlainRuns, cannot_load, last_words, list};
use super::{Baseline, Known};
use crate::prepared::PreparedProject;
use crate::worker::attempt::Run;
use regraft_core::coverage::{Coverage, Location};
use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};

/// The id of a test that no runner has, and that passes if all the others load.
pub(crate) const LOADING: &str = "(loading the tests)";
/// The id of a test that passes if, after the last real one, the runner exits with 0. The agent
/// lists it only where a hook, a warning or a custom runner can prevent that.
pub(crate) const ENDING: &str = "(ending the session)";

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
    bench: &PreparedProject,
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
    let frames = frames_in_text(bench, &listed);
    if let Some(cause) = set_up_error(bench, &said(&listed), !frames.is_empty()) {
        let said = last_words(&listed);
        return Err(Error::Input(format!(
            "the tests cannot be loaded, because {cause}:\n  {said}"
        )));
    }
    if frames.is_empty() && coverage.at_import.is_empty() {
        return Err(cannot_load(&listed));
    }
    coverage.tests.insert(LOADING.into(), Default::default());
    Ok(Baseline {
        tests: vec![Known {
            error: last_words(&listed),
            ..Known::new(LOADING, TestStatus::Missing)
        }],
        excluded: Default::default(),
        coverage,
        globals: vec![BTreeSet::new(); bench.targets().len()],
        evidence: None,
        load_seconds: listed.load_seconds,
        modules: Vec::new(),
        tracebacks: [(LOADING.into(), frames)].into(),
        test_holders: listed.listing.holders.clone(),
        ..Baseline::default()
    })
}

/// The cause and the remedy, if the runner's words show one that lies outside the program. An edit
/// could only hide it.
fn set_up_error(bench: &PreparedProject, said: &str, names_target: bool) -> Option<String> {
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    let python = bench.project.python.display();
    if says(&["No module named", "cannot open shared object file"]) {
        Some(format!(
            "a module is missing from {python}; install it, choose another interpreter with \
             --python, or leave those tests out after `--`"
        ))
    } else if said.contains("os.environ[") && said.contains("KeyError: ") {
        Some(
            "an environment variable is not set; export it, or add it to the subject's `env`"
                .into(),
        )
    } else if says(&[
        "Django is not set up",
        "ImproperlyConfigured",
        "AppRegistryNotReady",
    ]) {
        Some(
            "Django is not set up; check its settings, their environment variables and the \
             database, and that the root holds manage.py or pytest-django is configured"
                .into(),
        )
    } else if says(&["not found in `markers`", "PytestUnknownMarkWarning"]) {
        Some(
            "they use a marker that pytest does not know; register it, or install its plugin"
                .into(),
        )
    } else if says(&["SyntaxError: ", "IndentationError: ", "TabError: "]) && !names_target {
        Some("a file that is no target has bad syntax; mend it, or choose another interpreter with --python".into())
    } else {
        None
    }
}

fn said(run: &Run) -> String {
    let output = String::from_utf8_lossy(&run.outcome.output);
    format!("{output}\n{}", run.outcome.message)
}

/// The lines of the targets that a failure to load names, the last one first. pytest writes
/// `m.py:3: in f`, and Python `File "/copy/m.py", line 3`.
pub(crate) fn frames_in_text(bench: &PreparedProject, run: &Run) -> Vec<Location> {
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
        if let Some(file) = target_named(bench, &format!("/{}.py", path.replace('"', "/")))
            && let Some(line) = digits.and_then(|it| it.parse().ok())
            && line > 0
            && !frames.contains(&Location { file, line })
        {
            frames.push(Location { file, line });
        }
    }
    frames
}

/// The target that the longest ending of `path` leads to from the root, perhaps through links.
fn target_named(bench: &PreparedProject, path: &str) -> Option<usize> {
    let root = &bench.project.root;
    path.match_indices('/').find_map(|(slash, _)| {
        let real = root.join(&path[slash + 1..]).canonicalize().ok()?;
        (bench.targets().iter()).position(|target| root.join(&target.path) == real)
    })
}
