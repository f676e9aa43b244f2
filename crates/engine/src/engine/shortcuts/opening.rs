//! Chooses one test to run by itself first, because it may well reject the candidate alone.
//!
//! The tests are not simply put in another order, since the baseline has not seen what a later test
//! does to an earlier one.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use regraft_core::coverage::Location;

use crate::engine::impact::ImpactAnalysis;
use crate::run::FORK_SECONDS;

/// Where one failure is not enough, a test may still hang or crash. It is tried if it is so much
/// quicker than all together.
const QUICKER: f64 = 10.0;

#[derive(Debug, Default)]
pub(crate) struct Openings {
    /// By place, the test that last rejected a candidate there, when others had not.
    rejecters: Mutex<BTreeMap<Location, u32>>,
}

impl Openings {
    pub(super) fn note(&self, place: Location, rejecter: u32) {
        self.rejecters.lock().insert(place, rejecter);
    }

    /// For tests, in order, of which one failure is enough: that which did best near `place`.
    pub(super) fn proven(&self, place: Location, tests: &[u32]) -> Option<u32> {
        let rejecters = self.rejecters.lock();
        let sides = [
            rejecters.range(..=place).next_back(),
            rejecters.range(place..).next(),
        ];
        let near = sides.into_iter().flatten();
        let near = near.filter(|it| it.0.file == place.file && tests.binary_search(it.1).is_ok());
        near.min_by_key(|it| it.0.line.abs_diff(place.line))
            .map(|it| *it.1)
    }
}

/// For tests that are expected to fail, of which `needed` must: the quickest, if it is worth a try.
pub(super) fn quickest(impact: &ImpactAnalysis, tests: &[u32], needed: usize) -> Option<u32> {
    let profile = |test: u32| &impact.tests[test as usize];
    let cost = |tests: &[u32]| {
        let all = impact.with_prerequisites(tests).into_iter();
        FORK_SECONDS + all.map(|it| profile(it).seconds).sum::<f64>()
    };
    let alone = tests.iter().copied();
    let alone = alone.filter(|&it| !profile(it).follows_all && profile(it).follows.is_empty());
    let quickest = alone.min_by(|&a, &b| profile(a).seconds.total_cmp(&profile(b).seconds));
    let first = *tests.first()?;
    match quickest {
        Some(test) if needed > 1 => (QUICKER * cost(&[test]) < cost(tests)).then_some(test),
        Some(test) if cost(&[test]) < cost(&[first]) => Some(test),
        _ => (needed == 1).then_some(first),
    }
}
