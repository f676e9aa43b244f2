//! Which changes each test can notice, and which other tests must run before it.

use crate::coverage::LineSet;
use crate::outcome::TestStatus;
use crate::runner::baseline::ordering::OrderDependence;
use crate::runner::baseline::{Baseline, Known};
use crate::runner::workbench::Workbench;

/// Seconds of earlier tests that cost little beside a fork, and so are run to be on the safe side.
const CHEAP_COMPANY: f64 = 0.02;
/// The same for the earlier tests of its module, where a test shares an object with them.
const AFFORDABLE_COMPANY: f64 = 0.15;

/// What the shortcuts know of one test.
#[derive(Debug, Default)]
pub(crate) struct Profile {
    /// None if it may notice any change to the text.
    pub coverage: Option<LineSet>,
    /// Whether a forked process may judge it.
    pub forkable: bool,
    /// How many of the tests just before it must run first. `coverage` includes theirs.
    pub company: usize,
    pub seconds: f64,
}

/// Some consecutive tests.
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

pub(super) fn profiles(
    bench: &Workbench,
    baseline: &Baseline,
    tests: &[Option<&Known>],
) -> Vec<Profile> {
    let (mut in_suite, mut in_module, mut module) = (Stretch::empty(), Stretch::empty(), "");
    let mut profiles = Vec::new();
    for test in tests {
        let Some(test) = test else {
            in_suite.add(0.0, None);
            in_module.add(0.0, None);
            profiles.push(Profile::default());
            continue;
        };
        if std::mem::replace(&mut module, module_of(&test.id)) != module {
            in_module = Stretch::empty();
        }
        let mut company = match test.order_dependence {
            OrderDependence::Seen => in_suite.clone(),
            OrderDependence::RuledOut => Stretch::empty(),
            _ if bench.has_agent() && in_suite.seconds <= CHEAP_COMPANY => in_suite.clone(),
            OrderDependence::Suspected if in_module.seconds <= AFFORDABLE_COMPANY => {
                in_module.clone()
            }
            _ => Stretch::empty(),
        };
        let own = (baseline.coverage.tests.get(&test.id)).filter(|_| !test.opaque);
        for stretch in [&mut in_suite, &mut in_module, &mut company] {
            stretch.add(test.seconds, own);
        }
        if test.status != TestStatus::Passed {
            let (id, earlier, seconds) = (&test.id, company.count - 1, company.seconds);
            let shares_runs = company.lines.is_some() && !test.needs_company;
            tracing::debug!(earlier, seconds, shares_runs, "how the shortcuts run {id}");
        }
        profiles.push(Profile {
            coverage: company.lines,
            forkable: !test.needs_company,
            company: company.count - 1,
            seconds: test.seconds,
        });
    }
    profiles
}

/// `a/b.py` of pytest's `a/b.py::test`, and `a.b` of unittest's `a.b.Class.test`.
fn module_of(id: &str) -> &str {
    match id.split_once("::") {
        Some((file, _)) => file,
        None => id.rsplitn(3, '.').nth(2).unwrap_or_default(),
    }
}
