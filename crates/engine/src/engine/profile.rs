//! Which changes each test can notice, and which other tests must run before it.

use std::collections::HashMap;

use regraft_core::coverage::LineSet;
use regraft_core::outcome::TestStatus;

use crate::baseline::{Baseline, OrderDependence};
use crate::run::FORK_SECONDS;
use crate::suite::Suite;

/// Seconds of earlier tests that cost little beside a fork, and so are run to be on the safe side.
const CHEAP_SECONDS: f64 = 0.02;

/// What the shortcuts know of one test.
#[derive(Debug, Default)]
pub(crate) struct Profile {
    /// None if it may notice any change to the text.
    pub coverage: Option<LineSet>,
    /// Whether a forked process may judge it.
    pub forkable: bool,
    /// Whether all the earlier tests must run first. `coverage` includes that of any which must.
    pub follows_all: bool,
    /// Otherwise, those that must, as they may change an object which it uses.
    pub follows: Vec<u32>,
    /// It runs without earlier tests that it might need, so its failure is provisional.
    pub defers_earlier: bool,
    pub seconds: f64,
}

/// Some tests that run together.
#[derive(Clone)]
struct Stretch {
    count: usize,
    seconds: f64,
    /// None if one may notice any change to the text.
    lines: Option<LineSet>,
}

impl Stretch {
    fn empty() -> Self {
        Self {
            count: 0,
            seconds: 0.0,
            lines: Some(LineSet::default()),
        }
    }

    fn add(&mut self, seconds: f64, lines: Option<&LineSet>) {
        self.count += 1;
        self.seconds += seconds;
        match (&mut self.lines, lines) {
            (Some(own), Some(more)) => own.union_with(more),
            _ => self.lines = None,
        }
    }
}

/// If it `may_defer`, a failing test does without earlier ones that it was never seen to need, where
/// they take longer than a fork that runs it alone.
pub(super) fn profiles(
    runs_tests_apart: bool,
    may_defer: bool,
    baseline: &Baseline,
    suite: &Suite,
) -> Vec<Profile> {
    let known: HashMap<_, _> = baseline.tests.iter().map(|test| (&test.id, test)).collect();
    let (mut in_suite, mut positions) = (Stretch::empty(), HashMap::new());
    let mut profiles = Vec::<Profile>::new();
    for case in suite.cases.iter() {
        let Some(&test) = known.get(&case.id) else {
            in_suite.add(0.0, None);
            profiles.push(Profile::default());
            continue;
        };
        let mut needed = match test.order_dependence {
            OrderDependence::Seen => in_suite.clone(),
            OrderDependence::RuledOut => Stretch::empty(),
            _ if runs_tests_apart && in_suite.seconds <= CHEAP_SECONDS => in_suite.clone(),
            _ => Stretch::empty(),
        };
        let own = baseline.noticed_by(test);
        for stretch in [&mut in_suite, &mut needed] {
            stretch.add(test.seconds, own.as_ref());
        }
        let (mut follows_all, mut follows) = (needed.count > 1, Vec::new());
        let suppliers = test.follows.iter().filter(|_| !follows_all);
        for &position in suppliers.filter_map(|id| positions.get(id)) {
            let supplier: &Profile = &profiles[position as usize];
            needed.add(supplier.seconds, supplier.coverage.as_ref());
            follows.push(position);
        }
        let defers_earlier = may_defer
            && test.status != TestStatus::Passed
            && !test.is_order_dependent()
            && needed.seconds > 2.0 * test.seconds + FORK_SECONDS;
        if defers_earlier {
            (follows_all, follows, needed) = (false, Vec::new(), Stretch::empty());
            needed.add(test.seconds, own.as_ref());
        }
        positions.insert(&test.id, profiles.len() as u32);
        if test.status != TestStatus::Passed {
            let (id, earlier, seconds) = (&test.id, needed.count - 1, needed.seconds);
            let shares_runs = needed.lines.is_some() && !test.plain_only;
            tracing::debug!(earlier, seconds, shares_runs, "how the shortcuts run {id}");
        }
        profiles.push(Profile {
            coverage: needed.lines,
            forkable: !test.plain_only,
            follows_all,
            follows,
            defers_earlier,
            seconds: test.seconds,
        });
    }
    profiles
}
