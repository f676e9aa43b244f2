//! References and baselines in the user's cache, so that another results folder can reuse them.

use super::shelf::Shelf;
use super::survey::PlainRuns;
use super::{Baseline, Reference, tolerant};
use crate::prepared::PreparedProject;
use crate::suite::TimeLimits;
use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};

impl Reference {
    /// As [`Reference::measure`], but from the cache if one run of the tests bears that out.
    #[doc(hidden)]
    pub fn recall(bench: &PreparedProject, limits: &TimeLimits) -> Result<Self> {
        let shelf = Shelf::new(bench, &("reference", limits));
        if let Some(known) = shelf.take::<Self>(|it| &it.modules) {
            let passing = known.passing.iter().map(|(id, seconds)| {
                (
                    id.as_str(),
                    TestStatus::Passed,
                    limits.for_surveying(*seconds),
                )
            });
            let others = known
                .dormant()
                .map(|id| (id, TestStatus::Failed, limits.for_unknown_test()));
            if still_holds(bench, passing.chain(others))? {
                return Ok(known);
            }
        }
        let measured = Self::measure(bench, limits)?;
        shelf.put(&measured, &measured.modules);
        Ok(measured)
    }
}

impl Baseline {
    /// The baseline of the very program that `reference` describes, from the cache if it is there.
    #[doc(hidden)]
    pub fn unfaulted(
        bench: &PreparedProject,
        reference: &Reference,
        limits: &TimeLimits,
    ) -> Result<Self> {
        let measure = || Self::measure(bench, Some(reference), limits);
        Self::recall(bench, Some(reference), limits, measure)
    }

    /// The cached baseline of `bench`, or else that which `measure` gives. One that was made with
    /// `reference` lasts as long as that does; one without is first borne out by a run of the tests.
    #[doc(hidden)]
    pub fn recall<E: From<Error>>(
        bench: &PreparedProject,
        reference: Option<&Reference>,
        limits: &TimeLimits,
        measure: impl FnOnce() -> Result<Self, E>,
    ) -> Result<Self, E> {
        let shelf = Shelf::new(bench, &("baseline", limits, reference));
        if let Some(known) = shelf.take::<Self>(|it| &it.modules) {
            let expected = (known.tests.iter())
                .map(|it| (it.id.as_str(), it.status, limits.for_surveying(it.seconds)));
            if reference.is_some() || still_holds(bench, expected)? {
                return Ok(known);
            }
        }
        let measured = measure()?;
        shelf.put(&measured, &measured.modules);
        Ok(measured)
    }
}

/// Whether, of some tests with their statuses and limits, just those pass that are said to. A test
/// that hangs is not waited for again.
pub(crate) fn still_holds<'a>(
    bench: &PreparedProject,
    expected: impl Iterator<Item = (&'a str, TestStatus, f64)>,
) -> Result<bool> {
    let halting = expected.filter(|&(_, status, _)| status != TestStatus::TimedOut);
    let (cases, statuses): (Vec<_>, Vec<_>) =
        (halting.map(|(id, status, limit)| (tolerant(id, limit), status))).unzip();
    let now = PlainRuns::new(bench).together(&Vec::from_iter(&cases))?;
    let passes = |status| status == TestStatus::Passed;
    let mut pairs = cases.iter().zip(statuses);
    Ok(pairs.all(|(case, was)| {
        now.get(&case.id)
            .is_some_and(|it| passes(it.status) == passes(was))
    }))
}
