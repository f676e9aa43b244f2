//! Checks a repair against what the trusted tests cannot show.

use std::collections::HashSet;

use crate::outcome::TestStatus;
use crate::patch::Variant;
use crate::runner::baseline::survey::{PlainRuns, list};
use crate::runner::baseline::trust::{FAILS_ALONE, SKIPPED, UNSTABLE_ID};
use crate::runner::baseline::{Baseline, tolerant};
use crate::runner::workbench::Workbench;
use crate::{Error, Result};

/// Further hash seeds under which the mended tests must pass.
const HASH_SEEDS: u32 = 3;

fn is_checked(reason_to_exclude: &str) -> bool {
    [SKIPPED, FAILS_ALONE].contains(&reason_to_exclude)
}

impl Baseline {
    /// Why the user's own run of the suite would fail on a variant that passes the trusted tests,
    /// if it would: a test that was left out, or is new, fails; or a mended one passes only by
    /// luck. Each test gets `patience` seconds more than it needed before.
    #[doc(hidden)]
    pub fn objection(
        &self,
        bench: &Workbench,
        variant: &Variant,
        patience: f64,
    ) -> Result<Option<String>> {
        if !bench.has_agent() {
            return Ok(None);
        }
        let slowest = self.tests.iter().map(|test| test.halting_seconds());
        let limit = patience + 2.0 * slowest.fold(0.0, f64::max);
        match self.find_objection(&bench.with_variant(variant), limit) {
            Err(Error::Input(cannot_load)) => Ok(Some(cannot_load)),
            other => other,
        }
    }

    /// How many of the excluded tests may fail on a variant that meets no [`Self::objection`].
    #[doc(hidden)]
    pub fn unchecked(&self) -> usize {
        self.excluded.values().filter(|it| !is_checked(it)).count()
    }

    fn find_objection(&self, bench: &Workbench, limit: f64) -> Result<Option<String>> {
        let plain = PlainRuns::new(bench);
        let listed = list(bench, &plain.pool)?;
        if !listed.outcome.message.is_empty() {
            return Ok(Some("some tests cannot be loaded".into()));
        }
        let trusted: HashSet<_> = self.tests.iter().map(|test| &test.id).collect();
        let reason = |id: &String| self.excluded.get(id).map(String::as_str);
        let ids_vary = self.excluded.values().any(|it| it == UNSTABLE_ID);
        let must_not_fail = |id: &String| match reason(id) {
            Some(reason) => is_checked(reason),
            None => !trusted.contains(id) && !ids_vary,
        };
        let all = &listed.listing.tests;
        let mut ids = Vec::from_iter(all.iter().filter(|id| must_not_fail(id)));
        // A test that is skipped needs no other before it.
        if ids.iter().any(|id| reason(id) != Some(SKIPPED)) {
            ids = all.iter().collect();
        }
        let cases = Vec::from_iter(ids.into_iter().map(|id| tolerant(id, limit)));
        for (id, result) in plain.together(&Vec::from_iter(&cases))? {
            let excused = result.status == TestStatus::Skipped && !trusted.contains(&id);
            let counts = must_not_fail(&id) || trusted.contains(&id);
            if counts && !excused && result.status != TestStatus::Passed {
                return Ok(Some(format!("{id} fails in the whole suite")));
            }
        }

        let mended = self
            .tests
            .iter()
            .filter(|it| it.status != TestStatus::Passed);
        let mended = mended.filter(|it| !it.needs_company && it.status != TestStatus::Missing);
        let mended = Vec::from_iter(mended.map(|test| tolerant(&test.id, limit)));
        let mended = Vec::from_iter(mended.iter().map(|case| (case, true)));
        let lucky = plain.contradicting(HASH_SEEDS, &mended)?.pop_first();
        Ok(lucky.map(|id| format!("{id} does not pass with every hash seed")))
    }
}
