//! Narrows a repair to the failing tests that the user names.

use std::collections::BTreeSet;

use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};
use regraft_subject::results::COMMAND;

use super::test_name::TestName;
use crate::baseline::{Baseline, Exclusion, TestRecord};
use crate::outcome::passes;
use crate::project::PreparedProject;
use crate::run::{Case, Run};
use crate::runs::plain::PlainRuns;

const SHOWN_TESTS: usize = 10;

/// Whether there are `names`, and each is that of a test which loads.
pub(super) fn names_only_loaded_tests(
    project: &PreparedProject,
    names: &[String],
    listed: &Run,
) -> bool {
    let loads = |name: &String| {
        let name = TestName::new(name, &project.root);
        listed.listing.tests.iter().any(|id| name.covers(id))
    };
    !names.is_empty() && names.iter().all(loads)
}

/// Refuses a name that is not that of a failing test.
pub fn check_names(baseline: &Baseline, project: &PreparedProject, names: &[String]) -> Result<()> {
    for text in names.iter().filter(|_| baseline.load_error().is_none()) {
        let name = TestName::new(text, &project.root);
        let named = Vec::from_iter(baseline.tests.iter().filter(|it| name.covers(&it.id)));
        let left_out = baseline.excluded.iter().find(|(id, _)| name.covers(id));
        let problem = match left_out {
            _ if named.iter().any(|it| it.status != TestStatus::Passed) => continue,
            _ if !named.is_empty() => "it passes already".to_owned(),
            Some((id, reason)) => format!("{id} {reason}, so it cannot judge a patch"),
            None => "no test has that name".to_owned(),
        };
        let choices = choices(baseline);
        return Err(Error::Input(format!("--fix {text}: {problem}; {choices}")));
    }
    Ok(())
}

fn choices(baseline: &Baseline) -> String {
    let unnamed = baseline
        .excluded
        .because(&[Exclusion::FailsUnnamed, Exclusion::RunsAwayUnnamed]);
    let mut failing = baseline.failing();
    failing.extend(unnamed.cloned());
    failing.truncate(SHOWN_TESTS);
    match failing.is_empty() {
        true => "no test fails".into(),
        false => format!("name a failing test, such as:\n  {}", failing.join("\n  ")),
    }
}

/// Leaves out the failing tests that are not to be fixed, and the tests that need them.
pub(super) fn narrowed(
    baseline: Baseline,
    project: &PreparedProject,
    to_fix: &[String],
    hang_timeout: f64,
) -> Result<Baseline> {
    let tests = baseline.tests.len();
    let mut baseline = without_unnamed(baseline, project, to_fix)?;
    if baseline.tests.len() < tests && project.has_agent() && !baseline.failing().is_empty() {
        without_dependants(&mut baseline, project, hang_timeout)?;
    }
    Ok(baseline)
}

/// Leaves out the failing tests that are not to be fixed.
pub(super) fn without_unnamed(
    mut baseline: Baseline,
    project: &PreparedProject,
    to_fix: &[String],
) -> Result<Baseline> {
    let names = to_fix.iter();
    let names = Vec::from_iter(names.map(|it| TestName::new(it, &project.root)));
    let is_unnamed = |test: &&TestRecord| {
        test.status != TestStatus::Passed && !names.iter().any(|name| name.covers(&test.id))
    };
    let unnamed = Vec::from_iter(baseline.tests.iter().filter(is_unnamed).cloned());
    if names.is_empty() || unnamed.is_empty() || baseline.load_error().is_some() {
        return Ok(baseline);
    }
    if (baseline.tests.iter()).all(|it| it.id.split('#').next() == Some(COMMAND)) {
        return Err(Error::Input(
            "--fix needs tests with names; read the command's results by `junit` or `pattern`"
                .into(),
        ));
    }
    for test in &unnamed {
        let runs_away = test.status.abrupt_ending().is_some();
        let reason = if runs_away {
            Exclusion::RunsAwayUnnamed
        } else {
            Exclusion::FailsUnnamed
        };
        baseline.leave_out(&test.id, reason);
    }
    Ok(baseline)
}

/// Candidates run without the tests that are left alone, so no other may rely on those.
fn without_dependants(
    baseline: &mut Baseline,
    project: &PreparedProject,
    hang_timeout: f64,
) -> Result<()> {
    let halting = (baseline.tests.iter()).filter(|it| it.status.abrupt_ending().is_none());
    let cases = halting.map(|it| Case::tolerant(&it.id, hang_timeout + 2.0 * it.seconds));
    let cases = Vec::from_iter(cases);
    let now = PlainRuns::new(project).together(&cases)?;
    let failing = BTreeSet::from_iter(baseline.failing());
    for (id, result) in now {
        match (failing.contains(&id), passes(&result)) {
            (false, false) => baseline.leave_out(&id, Exclusion::NeedsUnnamed),
            (true, true) => {
                return Err(Error::Input(format!(
                    "{id} fails only after another failing test; give that to --fix too"
                )));
            }
            _ => {}
        }
    }
    Ok(())
}
