//! How each test behaves before any patch, and which tests can be trusted.

mod command;
pub(super) mod derive;
mod evidence;
pub(super) mod exclusion;
pub(super) mod import_check;
pub(super) mod introspection;
pub(super) mod loading;
mod narrowing;
pub(super) mod ordering;
pub(super) mod probed;
mod proof;
pub(super) mod quick;
mod reach;
pub(super) mod recall;
mod sharing;
mod shelf;
pub(super) mod slow;
mod sources;
pub(super) mod survey;
pub(super) mod trust;
mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use self::introspection::Introspection;
use self::loading::ENDING;
use self::ordering::{OrderDependence, failing_alone};
use self::probed::ProbedRuns;
use self::survey::{PlainRuns, cannot_load, list};
use self::trust::{QUICK_TESTS, Repeats, Survey, halting, worth_repeating};
use crate::baseline::exclusion::{Exclusion, Exclusions};
use crate::prepared::PreparedProject;
use crate::suite::TimeLimits;
use crate::worker::attempt::{Case, Run};
use regraft_core::Result;
use regraft_core::coverage::{Coverage, LineSet, Location};
use regraft_core::outcome::TestStatus;

/// How the tests behave on a subject before a fault is seeded in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// The tests that pass reliably, in order, each with its seconds.
    pub(super) passing: Vec<(String, f64)>,
    pub(super) excluded: Exclusions,
    /// The files outside the project that loading the tests imports.
    #[serde(with = "crate::redact::paths")]
    pub(super) modules: Vec<PathBuf>,
    /// Seconds of the slowest passing test, which may have set up a fixture for others.
    slowest: f64,
    /// The passing tests that do not pass alone, if that was tried.
    #[serde(default)]
    failing_alone: Option<BTreeSet<String>>,
}

impl Reference {
    /// Runs the whole suite.
    #[doc(hidden)]
    pub fn measure(bench: &PreparedProject, limits: &TimeLimits) -> Result<Self> {
        world::checked(bench, || Self::survey(bench, limits))
    }

    fn survey(bench: &PreparedProject, limits: &TimeLimits) -> Result<Self> {
        if !bench.has_agent() {
            return command::reference(bench, limits);
        }
        let plain = PlainRuns::new(bench);
        let listed = list(bench, &plain.pool)?;
        if listed.listing.tests.is_empty() {
            return Err(cannot_load(&listed));
        }
        warn_of_load_errors(&listed);
        let limit = limits.for_unknown_test();
        let ids = listed.listing.tests.iter().filter(|id| *id != ENDING);
        let cases = Vec::from_iter(ids.map(|id| tolerant(id, limit)));
        let together = plain.together(&Vec::from_iter(&cases))?;
        let tests = Vec::from_iter(cases.iter().map(|case| (case, &together[&case.id])));
        let halts = |case: &&Case| together[&case.id].status != TestStatus::TimedOut;
        let suite = Vec::from_iter(cases.iter().filter(halts));
        let repeated = plain.repeat(&worth_repeating(&tests, QUICK_TESTS, false), &suite)?;
        let (mut passing, mut excluded) = (Vec::new(), Exclusions::default());
        for (case, result) in tests {
            let reason = match result.status {
                TestStatus::Skipped => Exclusion::Skipped,
                TestStatus::Missing => Exclusion::UnstableId,
                _ if repeated.varying.contains(&case.id) => Exclusion::Flaky,
                TestStatus::Passed => {
                    passing.push((case.id.clone(), result.seconds));
                    continue;
                }
                TestStatus::TimedOut => Exclusion::HangsUnfaulted,
                _ => Exclusion::FailsUnfaulted,
            };
            excluded.insert(&case.id, reason);
        }
        let mut modules = listed.listing.modules;
        modules.retain(|file| !bench.machine.sandbox().scratch().holds(file));
        let mut reference = Self {
            slowest: passing.iter().map(|it| it.1).fold(0.0, f64::max),
            passing,
            excluded,
            modules,
            failing_alone: None,
        };
        reference.failing_alone = Some(failing_alone(bench, &plain, &reference.cases(limits))?);
        Ok(reference)
    }

    /// The passing tests, each with the time to run alone and with probes.
    fn cases(&self, limits: &TimeLimits) -> Vec<Case> {
        let limit = |seconds| limits.for_surveying(seconds) + 2.0 * self.slowest;
        let passing = self.passing.iter();
        Vec::from_iter(passing.map(|(id, seconds)| tolerant(id, limit(*seconds))))
    }

    /// The tests that were left out only because they did not pass.
    pub(super) fn dormant(&self) -> impl Iterator<Item = &str> {
        (self
            .excluded
            .because(&[Exclusion::FailsUnfaulted, Exclusion::Skipped]))
        .map(String::as_str)
    }
}

/// One trusted test on the faulty program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub id: String,
    pub status: TestStatus,
    #[serde(serialize_with = "crate::redact::error")]
    pub error: String,
    /// The innermost file and line of the project in its traceback, if it was just measured.
    #[serde(skip)]
    pub raised_at: String,
    /// Its time among the other tests.
    pub seconds: f64,
    /// Its time alone, when it must set up its fixtures itself; 0 if it never ran alone.
    pub alone_seconds: f64,
    /// Its time without the fault.
    pub unfaulted_seconds: Option<f64>,
    /// It can tell one text of the same program from another, so its coverage says too little.
    pub opaque: bool,
    /// It behaves otherwise with probes or in a fork, so only the plain engine may judge it.
    pub needs_company: bool,
    #[serde(default)]
    pub order_dependence: OrderDependence,
    /// If it fails, the earlier tests that may change an object which it uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub follows: Vec<String>,
}

impl Known {
    pub(super) fn new(id: &str, status: TestStatus) -> Self {
        Self {
            id: id.to_owned(),
            status,
            error: String::new(),
            raised_at: String::new(),
            seconds: 0.0,
            alone_seconds: 0.0,
            unfaulted_seconds: None,
            opaque: false,
            needs_company: false,
            order_dependence: OrderDependence::default(),
            follows: Vec::new(),
        }
    }

    pub(super) fn is_order_dependent(&self) -> bool {
        self.order_dependence == OrderDependence::Seen
    }

    /// The longest that it was seen to take, or 0 if it hangs.
    pub(super) fn halting_seconds(&self) -> f64 {
        match self.status {
            TestStatus::TimedOut => 0.0,
            _ => self.seconds.max(self.alone_seconds),
        }
    }

    /// The longest that it was seen to take, with or without the fault.
    pub(super) fn longest_seconds(&self) -> f64 {
        let unfaulted = self.unfaulted_seconds.unwrap_or(0.0);
        self.halting_seconds().max(unfaulted)
    }
}

/// What the tests do on the faulty program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// In the suite's own order.
    pub(super) tests: Vec<Known>,
    pub(super) excluded: Exclusions,
    pub(super) coverage: Coverage,
    /// By target, the global and built-in names seen in any test.
    pub(super) globals: Vec<BTreeSet<String>>,
    /// What localisation goes by, where that is not `coverage`.
    pub(super) evidence: Option<Coverage>,
    pub(super) load_seconds: f64,
    /// The files outside the project that loading the tests imports.
    #[serde(with = "crate::redact::paths")]
    pub(super) modules: Vec<PathBuf>,
    /// By failing test, the lines of the targets in its traceback, the innermost first.
    pub(super) tracebacks: BTreeMap<String, Vec<Location>>,
    pub(super) test_holders: BTreeSet<usize>,
    #[serde(default)]
    pub(super) introspection: Introspection,
}

impl Baseline {
    /// Runs every test among the others and, with coverage, alone. Tests that disagree with
    /// themselves, or that `reference` does not trust, are excluded.
    ///
    /// Fails if the tests cannot be loaded, or do not import the targets from the copy.
    #[doc(hidden)]
    pub fn measure(
        bench: &PreparedProject,
        reference: Option<&Reference>,
        limits: &TimeLimits,
    ) -> Result<Self> {
        world::checked(bench, || Self::survey(bench, reference, limits))
    }

    fn survey(
        bench: &PreparedProject,
        reference: Option<&Reference>,
        limits: &TimeLimits,
    ) -> Result<Self> {
        if !bench.has_agent() {
            return command::baseline(bench, reference, limits);
        }
        let (plain, probed) = (PlainRuns::new(bench), ProbedRuns::new(bench));
        let listed = list(bench, &probed.cold)?;
        let (cases, unfaulted) = cases_to_survey(&listed, reference, limits)?;
        let cases = Vec::from_iter(&cases);
        let alone = probed.each_alone(bench, &cases)?;
        let coverage = probed.before_any_test(&listed);
        drop(probed);
        let survey = Survey {
            together: plain.together(&halting(&cases, &alone))?,
            listed,
            coverage,
            cases,
            probed: alone,
            excluded: reference.map(|it| it.excluded.clone()),
            repeats: Repeats::Thorough,
        };
        let mut baseline = survey.conclude(bench, &plain)?;
        for test in &mut baseline.tests {
            test.unfaulted_seconds = unfaulted.get(test.id.as_str()).copied();
            if let Some(failing_alone) = reference.and_then(|it| it.failing_alone.as_ref()) {
                let fails_alone = failing_alone.contains(&test.id);
                test.order_dependence = test.order_dependence.given_unfaulted(fails_alone);
            }
        }
        Ok(baseline)
    }

    /// The trusted tests that fail, in the suite's order.
    pub fn failing(&self) -> Vec<String> {
        self.ids(|status| status != TestStatus::Passed)
    }

    /// Each failing test with its error, and the file and line that raised it. Either may be empty.
    #[doc(hidden)]
    pub fn errors(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let failing = (self.tests.iter()).filter(|it| it.status != TestStatus::Passed);
        failing.map(|test| (&*test.id, &*test.error, &*test.raised_at))
    }

    /// The trusted tests that pass, in the suite's order.
    pub fn passing(&self) -> Vec<String> {
        self.ids(|status| status == TestStatus::Passed)
    }

    /// The tests that are kept out of every verdict, each with the reason.
    pub fn excluded(&self) -> &BTreeMap<String, String> {
        self.excluded.sentences()
    }

    /// The same, with reasons that can be compared.
    #[doc(hidden)]
    pub fn exclusions(&self) -> &Exclusions {
        &self.excluded
    }

    /// The lines that each trusted test executes when run alone, or the subject's own evidence.
    pub fn coverage(&self) -> &Coverage {
        self.evidence.as_ref().unwrap_or(&self.coverage)
    }

    /// For each failing test, the lines of the targets in its traceback, the innermost first.
    /// A test that fails on its own assertion has none.
    pub fn tracebacks(&self) -> impl Iterator<Item = &[Location]> {
        self.tracebacks.values().map(Vec::as_slice)
    }

    /// The positions of the targets that hold a test other than a doctest, and so must not be edited.
    #[doc(hidden)]
    pub fn test_holders(&self) -> &BTreeSet<usize> {
        &self.test_holders
    }

    /// The trusted tests that do not end within their limit.
    pub fn hanging(&self) -> Vec<String> {
        self.ids(|status| status == TestStatus::TimedOut)
    }

    /// Whether a trusted test reaches a limit on its time, memory or output.
    #[doc(hidden)]
    pub fn any_runs_away(&self) -> bool {
        let limits = [TestStatus::TimedOut, TestStatus::OverLimit];
        self.tests.iter().any(|test| limits.contains(&test.status))
    }

    /// By target, whether any of its lines was executed.
    pub(super) fn executed_targets(&self) -> Vec<bool> {
        let mut executed = vec![false; self.coverage.files.len()];
        self.executed()
            .iter()
            .for_each(|line| executed[line.file] = true);
        executed
    }

    /// The lines that importing or any test executes.
    pub(super) fn executed(&self) -> LineSet {
        let mut lines = self.coverage.at_import.clone();
        (self.coverage.tests.values()).for_each(|more| lines.union_with(more));
        lines
    }

    fn ids(&self, wanted: impl Fn(TestStatus) -> bool) -> Vec<String> {
        let tests = self.tests.iter().filter(|test| wanted(test.status));
        tests.map(|test| test.id.clone()).collect()
    }
}

pub(super) fn tolerant(id: &str, limit: f64) -> Case {
    Case {
        id: id.to_owned(),
        limit: Some(limit),
        may_not_halt: true,
        may_not_load: true,
    }
}

/// The tests that the reference trusts, with their times there; without one, all that load.
fn cases_to_survey<'a>(
    listed: &Run,
    reference: Option<&'a Reference>,
    limits: &TimeLimits,
) -> Result<(Vec<Case>, BTreeMap<&'a str, f64>)> {
    let Some(reference) = reference else {
        // Passing the tests that do load would be no repair.
        if listed.listing.tests.is_empty() || !listed.outcome.message.is_empty() {
            return Err(cannot_load(listed));
        }
        let ids = listed.listing.tests.iter();
        let cases = ids.map(|id| tolerant(id, limits.for_unknown_test()));
        return Ok((cases.collect(), BTreeMap::new()));
    };
    let seconds = (reference.passing.iter()).map(|(id, seconds)| (id.as_str(), *seconds));
    Ok((reference.cases(limits), seconds.collect()))
}

fn warn_of_load_errors(listed: &Run) {
    if !listed.outcome.message.is_empty() {
        tracing::warn!(
            "some tests are left out, since without any fault {}",
            cannot_load(listed)
        );
    }
}
