//! The tests by which candidates are judged, and their time limits.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use regraft_core::Result;
use regraft_core::outcome::TestStatus;
use regraft_core::patch::Variant;
use serde::{Deserialize, Serialize};

use crate::baseline::{Baseline, Exclusion, Exclusions, TestRecord};
use crate::project::PreparedProject;
use crate::run::{Case, RunRequest};
use crate::runs::plain::results;
use crate::time_limits::{TimeLimits, UNKNOWN_TEST_LIMIT};
use crate::verdict::Verdict;
use crate::worker::{Pool, WorkerSpec};

/// Loading the tests gets this multiple of its usual time, and at least the floor.
const LOAD_FACTOR: f64 = 10.0;
const LOAD_FLOOR: f64 = 5.0;

/// Selected tests, in the suite's own order, with their limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suite {
    pub(crate) cases: Vec<Case>,
    /// The positions of those that fail at baseline.
    pub(crate) failing: BTreeSet<u32>,
    /// The only test files to collect.
    pub(crate) files: Option<Vec<String>>,
    pub(crate) limits: TimeLimits,
    load_limit: f64,
    seconds: f64,
    too_slow: bool,
    excluded: Exclusions,
}

impl Suite {
    /// Takes the baseline's tests that are among `ids`, and runs them once to see that they
    /// behave without the others as they did among them. Those that do not are excluded.
    /// A failing test that depends on the tests before it brings them along.
    pub fn select(
        project: &PreparedProject,
        baseline: &Baseline,
        ids: &[String],
        limits: &TimeLimits,
    ) -> Result<Self> {
        let mut wanted: HashSet<_> = ids.iter().collect();
        let needs_earlier = |test: &TestRecord| {
            test.is_order_dependent()
                && test.status != TestStatus::Passed
                && wanted.contains(&test.id)
        };
        let earlier = baseline.tests.iter().rposition(needs_earlier).unwrap_or(0);
        wanted.extend(baseline.tests[..earlier].iter().map(|test| &test.id));
        let mut tests = Vec::from_iter(baseline.tests.iter().filter(|it| wanted.contains(&it.id)));
        let mut suite = Self::of(baseline, &tests, limits);
        if suite.too_slow || tests.len() == baseline.tests.len() {
            return Ok(suite);
        }
        suite.files = project.test_files(wanted);
        let mut excluded = Exclusions::default();
        loop {
            let pool = Pool::new(suite.spec(project), None);
            let halting = suite.cases.iter().zip(&tests);
            let halting = halting.filter(|(_, test)| test.status != TestStatus::TimedOut);
            let cases = Vec::from_iter(halting.map(|(case, _)| Case {
                may_not_halt: true,
                may_not_load: true,
                limit: case.limit.or(limits.timeout),
                id: case.id.clone(),
            }));
            let now = results(&pool, &cases, &mut project.admit()?)?;
            let agrees = |test: &&TestRecord| {
                // A failing test that no longer loads could never pass.
                let kind = |status| (status == TestStatus::Passed, status == TestStatus::Missing);
                (now.get(&test.id)).is_none_or(|it| kind(it.status) == kind(test.status))
            };
            if tests.iter().all(agrees) {
                return Ok(Self { excluded, ..suite });
            }
            // A test may rely on a file that holds no selected test being imported.
            if suite.files.take().is_none() {
                for test in tests.extract_if(.., |test| !agrees(test)) {
                    excluded.insert(&test.id, Exclusion::DiffersInSelection);
                }
                suite = Self::of(baseline, &tests, limits);
            }
        }
    }

    /// Every test that the baseline trusts.
    pub fn whole(baseline: &Baseline, limits: &TimeLimits) -> Self {
        Self::of(baseline, &Vec::from_iter(&baseline.tests), limits)
    }

    /// As [`Self::whole`], but a failing test gets no allowance for what it may need once it is
    /// mended, and a floor of only `seconds`. Endless loops cost little, and a timeout proves little.
    pub fn hasty(baseline: &Baseline, limits: &TimeLimits, seconds: f64) -> Self {
        let mut suite = Self::whole(baseline, limits);
        suite.limits.test_timeout_floor = seconds;
        for &position in &suite.failing {
            let test = &baseline.tests[position as usize];
            // How soon a test fills the memory says nothing of the time that it needs.
            let runs_away = test.status == TestStatus::OverLimit;
            let limit = (suite.limits).for_test(if runs_away {
                0.0
            } else {
                test.longest_seconds()
            });
            let case = &mut suite.cases[position as usize];
            case.limit = limit.or(case.limit);
        }
        suite
    }

    fn of(baseline: &Baseline, tests: &[&TestRecord], limits: &TimeLimits) -> Self {
        let passing = baseline
            .tests
            .iter()
            .filter(|it| it.status == TestStatus::Passed);
        let slowest = passing.map(|test| test.seconds).fold(0.0, f64::max);
        let mut seconds = baseline.load_seconds;
        let mut cases = Vec::new();
        for test in tests {
            let hangs = test.status == TestStatus::TimedOut;
            let own = test.halting_seconds();
            let limit = limits.for_test(test.longest_seconds());
            // A test may rightly take as long as any other once it no longer fails early, or when
            // it must set up a fixture that another had set up for it.
            let untimed = match test.status {
                TestStatus::Passed => test.alone_seconds == 0.0,
                _ => test.unfaulted_seconds.is_none(),
            };
            let limit = limit.map(|it| if untimed { it.max(2.0 * slowest) } else { it });
            seconds += if hangs {
                limit.unwrap_or(test.seconds)
            } else {
                test.seconds
            };
            cases.push(Case {
                id: test.id.clone(),
                limit: limit.or(limits
                    .timeout
                    .is_none()
                    .then_some(UNKNOWN_TEST_LIMIT.max(10.0 * own))),
                may_not_halt: test.status.abrupt_ending().is_some(),
                may_not_load: test.status == TestStatus::Missing,
            });
        }
        let fails = |&(_, test): &(u32, &&TestRecord)| test.status != TestStatus::Passed;
        Self {
            cases,
            failing: (0..).zip(tests).filter(fails).map(|(at, _)| at).collect(),
            files: None,
            limits: *limits,
            load_limit: (LOAD_FACTOR * baseline.load_seconds).max(LOAD_FLOOR),
            seconds,
            too_slow: limits.timeout.is_some_and(|timeout| seconds > timeout),
            excluded: Exclusions::default(),
        }
    }

    /// How many of its tests fail on the faulty program.
    pub fn failing(&self) -> usize {
        self.failing.len()
    }

    /// How many of its tests pass on the faulty program.
    pub fn passing(&self) -> usize {
        self.cases.len() - self.failing.len()
    }

    /// How many of the tests that fail on the faulty program were seen to pass.
    pub fn mended_by(&self, verdict: &Verdict) -> usize {
        let runs = verdict.findings.passed.iter().cloned();
        runs.map(|run| self.failing.range(run).count()).sum()
    }

    /// How many of the tests that pass on the faulty program were seen to fail.
    pub fn broken_by(&self, verdict: &Verdict) -> usize {
        let failed = verdict.findings.failed.iter();
        failed.filter(|test| !self.failing.contains(test)).count()
    }

    /// What its tests take on the faulty program, start-up included.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether the faulty program itself exceeds the limit on all tests together.
    pub fn is_too_slow(&self) -> bool {
        self.too_slow
    }

    /// Tests that were asked for and left out, each with the reason.
    pub fn excluded(&self) -> &BTreeMap<String, String> {
        self.excluded.sentences()
    }

    pub(crate) fn spec(&self, project: &PreparedProject) -> WorkerSpec {
        WorkerSpec {
            files: self.files.clone(),
            ..WorkerSpec::new(project)
        }
    }

    /// The tests at these positions.
    pub(crate) fn cases_at<'a>(&self, tests: impl IntoIterator<Item = &'a u32>) -> Vec<Case> {
        Vec::from_iter(
            tests
                .into_iter()
                .map(|&test| self.cases[test as usize].clone()),
        )
    }

    pub(crate) fn request<'a>(&self, variant: &'a Variant, cases: &'a [Case]) -> RunRequest<'a> {
        RunRequest {
            variant,
            load_limit: self.load_limit,
            total_limit: self.limits.timeout,
            ..RunRequest::of(cases)
        }
    }
}
