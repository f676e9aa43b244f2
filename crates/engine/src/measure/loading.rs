//! Tests that cannot be loaded, which may be the fault's doing.

use std::collections::BTreeSet;

use regraft_core::coverage::{Coverage, Location};
use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};

use crate::baseline::{Baseline, TestRecord};
use crate::project::PreparedProject;
use crate::run::{LOADING, Run, cannot_load, last_words};
use crate::runs::plain::{PlainRuns, list};

/// The baseline of a project whose tests did not load with probes, unless no edit could help.
pub(super) fn unloadable(
    plain: &PlainRuns,
    with_probes: &Run,
    mut coverage: Coverage,
) -> Result<Baseline> {
    let project = plain.project();
    if with_probes.outcome.message.is_empty() {
        return Err(Error::Input(format!(
            "no test was found in {}; name the tests after `--`",
            project.root.display()
        )));
    }
    // Probes move the lines that a traceback names.
    let listed = list(&plain.pool)?;
    if listed.outcome.message.is_empty() {
        return Err(cannot_load(with_probes));
    }
    let frames = frames_in_text(project, &listed);
    if let Some(cause) = set_up_error(project, &all_output(&listed), !frames.is_empty()) {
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
        tests: vec![TestRecord {
            error: last_words(&listed),
            ..TestRecord::new(LOADING, TestStatus::Missing)
        }],
        coverage,
        globals: vec![BTreeSet::new(); project.targets().len()],
        load_seconds: listed.load_seconds,
        tracebacks: [(LOADING.into(), frames)].into(),
        test_holders: listed.listing.holders.clone(),
        ..Baseline::default()
    })
}

/// The cause and the remedy, if the runner's words show one that lies outside the program. An edit
/// could only hide it.
fn set_up_error(project: &PreparedProject, said: &str, names_target: bool) -> Option<String> {
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    let python = project.python.display();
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

fn all_output(run: &Run) -> String {
    let output = String::from_utf8_lossy(&run.outcome.output);
    format!("{output}\n{}", run.outcome.message)
}

/// The lines of the targets that a failure to load names, the last one first. pytest writes
/// `m.py:3: in f`, and Python `File "/copy/m.py", line 3`.
pub(super) fn frames_in_text(project: &PreparedProject, run: &Run) -> Vec<Location> {
    if run.outcome.message.is_empty() {
        return Vec::new();
    }
    let mut frames = Vec::new();
    for text in all_output(run).lines().rev() {
        let Some((path, rest)) = text.split_once(".py") else {
            continue;
        };
        let rest = rest.strip_prefix("\", line ").or(rest.strip_prefix(':'));
        let digits = rest.and_then(|it| it.split(|c: char| !c.is_ascii_digit()).next());
        if let Some(file) = target_named(project, &format!("/{}.py", path.replace('"', "/")))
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
fn target_named(project: &PreparedProject, path: &str) -> Option<usize> {
    let root = &project.root;
    path.match_indices('/').find_map(|(slash, _)| {
        let real = root.join(&path[slash + 1..]).canonicalize().ok()?;
        (project.targets().iter()).position(|target| root.join(&target.path) == real)
    })
}
