//! Whether a drafted fault fails repeatably, and its fix passes.

use std::path::Path;
use std::sync::Arc;

use regraft_core::source::Level;
use regraft_core::{Error, Result};
use regraft_engine::{Baseline, Exclusion, Machine};
use regraft_search::{Protocol, Survey, Task};
use regraft_subject::import::Draft;
use regraft_subject::yaml::quoted;
use regraft_subject::{Fault, find_python};

use super::verdict::{Cause, Verdict};
use crate::fault_files::levels_of;
use crate::setup::Loaded;

/// Only trouble with the machine is an error. If the draft has bad tests, its `file` is made to
/// skip them.
pub(super) fn check(
    machine: &Machine,
    file: &Path,
    draft: &Draft,
    python: Option<&str>,
) -> Result<Verdict> {
    let mut stage = Cause::Unreadable;
    match open(machine, file, python, &mut stage) {
        Ok(task) => {
            if draft.has_bad_tests {
                skip_left_out(file, task.baseline())?;
            }
            Ok(Verdict {
                levels: levels_of(task.project().targets()),
                ..judge(task.baseline(), draft)
            })
        }
        Err(Error::Input(why)) => Ok(Verdict::refused(stage, why)),
        Err(error) => Err(error),
    }
}

/// Leaves in `stage` what an error of the user's would mean.
fn open(machine: &Machine, file: &Path, python: Option<&str>, stage: &mut Cause) -> Result<Task> {
    let fault = Fault::load(file)?;
    *stage = Cause::NoInterpreter;
    find_python(python.unwrap_or(fault.subject().python()))?;
    *stage = Cause::SetUpFails;
    let subject = fault.subject().prepare(python)?;
    *stage = Cause::NoFix;
    let loaded = Loaded::of_fault(&fault, &subject, python)?;
    *stage = Cause::TestsDoNotRun;
    let protocol = Protocol {
        survey: Survey::Thorough { must_fail: false },
        level: Some(Level::Line),
        ..Protocol::default()
    };
    let task = Task::open(loaded.prepare(machine)?, protocol, Arc::default())?;
    task.oracle()?.check_held_out()?;
    Ok(task)
}

fn skip_left_out(file: &Path, baseline: &Baseline) -> Result<()> {
    const START: &str = "\ntests: {command:";
    let ids = Vec::from_iter(baseline.excluded().keys().map(|it| quoted(it))).join(", ");
    if !ids.is_empty() {
        let skipping = START.replace('{', &format!("{{skip: [{ids}], "));
        fs_err::write(
            file,
            fs_err::read_to_string(file)?.replacen(START, &skipping, 1),
        )?;
    }
    Ok(())
}

/// With no named test, all are meant to show the bug.
fn judge(baseline: &Baseline, draft: &Draft) -> Verdict {
    let named = &draft.named_tests;
    let is_meant = |id: &str| named.is_empty() || named.iter().any(|name| covers(name, id));
    let left_out = |reasons: &[Exclusion]| {
        let mut tests = baseline.excluded().iter().filter(|(id, _)| is_meant(id));
        let test = tests.find(|(_, why)| why.parse().is_ok_and(|it| reasons.contains(&it)));
        test.map(|(id, why)| format!("{id} {why}"))
    };
    let failing = baseline.failing();
    let unmended = left_out(&[Exclusion::FailsUnfaulted, Exclusion::HangsUnfaulted]);
    if let Some(test) = unmended.filter(|_| !draft.has_bad_tests || failing.is_empty()) {
        Verdict::refused(Cause::FixFails, test)
    } else if failing.iter().any(|id| is_meant(id)) {
        Verdict {
            failing,
            ..Verdict::default()
        }
    } else if let Some(test) = left_out(&[Exclusion::Flaky, Exclusion::UnstableId]) {
        Verdict::refused(Cause::Flaky, test)
    } else if let Some(id) = baseline.passing().iter().find(|id| is_meant(id)) {
        Verdict::refused(Cause::NothingFails, format!("{id} passes without the fix"))
    } else {
        let absent = || format!("no test of the fixed version is {}", named.join(" or "));
        let why = left_out(&[Exclusion::Skipped]).unwrap_or_else(absent);
        Verdict::refused(Cause::TestsDoNotRun, why)
    }
}

/// Whether `name` is that of the test, or of its class, file or parameters' function.
fn covers(name: &str, id: &str) -> bool {
    // pytest 3 has a part for the instance of a class.
    let id = id.replace("::()::", "::");
    let rest = id.strip_prefix(name);
    rest.is_some_and(|it| it.is_empty() || it.starts_with([':', '.', '[', '/']))
}
