//! Narrows a repair to the failing tests that the user names.

use std::collections::BTreeSet;

use super::loading::LOADING;
use super::quick::QuickSurvey;
use super::survey::{PlainRuns, passes};
use super::{Baseline, Known, tolerant};
use crate::baseline::exclusion::Exclusion;
use crate::prepared::PreparedProject;
use crate::test_name::TestName;
use crate::worker::attempt::Run;
use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};
use regraft_subject::results::COMMAND;

const SHOWN_TESTS: usize = 10;

/// Whether there are `names`, and each is that of a test which loads.
pub(super) fn names_only_loaded_tests(
    bench: &PreparedProject,
    names: &[String],
    listed: &Run,
) -> bool {
    let loads = |name: &String| {
        let name = TestName::new(name, &bench.project.root);
        listed.listing.tests.iter().any(|id| name.covers(id))
    };
    !names.is_empty() && names.iter().all(loads)
}

impl Baseline {
    /// Refuses a name that is not that of a failing test.
    #[doc(hidden)]
    pub fn check_names(&self, bench: &PreparedProject, names: &[String]) -> Result<()> {
        for text in names.iter().filter(|_| self.load_error().is_none()) {
            let name = TestName::new(text, &bench.project.root);
            let named = Vec::from_iter(self.tests.iter().filter(|it| name.covers(&it.id)));
            let left_out = self.excluded.iter().find(|(id, _)| name.covers(id));
            let problem = match left_out {
                _ if named.iter().any(|it| it.status != TestStatus::Passed) => continue,
                _ if !named.is_empty() => "it passes already".to_owned(),
                Some((id, reason)) => format!("{id} {reason}, so it cannot judge a patch"),
                None => "no test has that name".to_owned(),
            };
            let choices = self.choices();
            return Err(Error::Input(format!("--fix {text}: {problem}; {choices}")));
        }
        Ok(())
    }

    fn choices(&self) -> String {
        let unnamed = self
            .excluded
            .because(&[Exclusion::FailsUnnamed, Exclusion::RunsAwayUnnamed]);
        let mut failing = self.failing();
        failing.extend(unnamed.cloned());
        failing.truncate(SHOWN_TESTS);
        match failing.is_empty() {
            true => "no test fails".into(),
            false => format!("name a failing test, such as:\n  {}", failing.join("\n  ")),
        }
    }

    pub(super) fn leave_unloadable_alone(&mut self) {
        self.excluded.insert(LOADING, Exclusion::FailsUnnamed);
    }

    /// Leaves out the failing tests that are not to be fixed.
    pub(super) fn narrowed(
        mut self,
        bench: &PreparedProject,
        survey: &QuickSurvey,
    ) -> Result<Self> {
        let names = survey.to_fix.iter();
        let names = Vec::from_iter(names.map(|it| TestName::new(it, &bench.project.root)));
        let is_unnamed = |test: &&Known| {
            test.status != TestStatus::Passed && !names.iter().any(|name| name.covers(&test.id))
        };
        let unnamed = Vec::from_iter(self.tests.iter().filter(is_unnamed).cloned());
        if names.is_empty() || unnamed.is_empty() || self.load_error().is_some() {
            return Ok(self);
        }
        if (self.tests.iter()).all(|it| it.id.split('#').next() == Some(COMMAND)) {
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
            self.leave_out(&test.id, reason);
        }
        if bench.has_agent() && !self.failing().is_empty() {
            self.without_dependants(bench, survey.hang_timeout)?;
        }
        Ok(self)
    }

    /// Candidates run without the tests that are left alone, so no other may rely on those.
    fn without_dependants(&mut self, bench: &PreparedProject, hang_timeout: f64) -> Result<()> {
        let halting = (self.tests.iter()).filter(|it| it.status.abrupt_ending().is_none());
        let cases = halting.map(|it| tolerant(&it.id, hang_timeout + 2.0 * it.seconds));
        let cases = Vec::from_iter(cases);
        let now = PlainRuns::new(bench).together(&Vec::from_iter(&cases))?;
        let failing = BTreeSet::from_iter(self.failing());
        for (id, result) in now {
            match (failing.contains(&id), passes(&result)) {
                (false, false) => self.leave_out(&id, Exclusion::NeedsUnnamed),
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

    fn leave_out(&mut self, id: &str, reason: Exclusion) {
        self.tests.retain(|test| test.id != id);
        for coverage in self.evidence.iter_mut().chain([&mut self.coverage]) {
            coverage.tests.remove(id);
        }
        self.tracebacks.remove(id);
        self.excluded.insert(id, reason);
    }
}
