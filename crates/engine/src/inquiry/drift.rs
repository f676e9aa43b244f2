//! How far a variant changes the way in which the passing tests execute.

use crate::baseline::probed::ProbedRuns;
use crate::baseline::survey::order;
use crate::baseline::{Baseline, tolerant};
use crate::prepared::PreparedProject;
use crate::suite::test_files;
use crate::worker::pool::{Pool, Recipe};
use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::outcome::TestStatus;
use regraft_core::patch::Variant;
use regraft_languages::python::twins::{Side, Twins};

/// Seconds of tests that are compared. The quickest are chosen.
const COMPARED_SECONDS: f64 = 1.0;
/// A test that takes longer is not worth two more runs.
const SLOW_SECONDS: f64 = 3.0;

/// A comparison of the lines that passing tests execute with and without a patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drift {
    /// The tests that were compared.
    pub compared: usize,
    /// Those that execute other lines than before, the edited ones apart.
    pub changed: usize,
}

impl Baseline {
    /// Compares the passing tests that execute any of `edited`, lines of the original. Each gets
    /// `hang_timeout` seconds.
    #[doc(hidden)]
    pub fn drift(
        &self,
        bench: &PreparedProject,
        variant: &Variant,
        edited: &LineSet,
        hang_timeout: f64,
    ) -> Result<Drift> {
        let at_import = self.coverage.at_import.intersects(edited);
        let mut tests = Vec::from_iter(self.tests.iter().enumerate().filter(|(_, test)| {
            let lines = self.coverage.tests.get(&test.id);
            test.status == TestStatus::Passed
                && test.seconds < SLOW_SECONDS
                && (at_import || lines.is_some_and(|lines| lines.intersects(edited)))
        }));
        tests.sort_by(|one, other| one.1.seconds.total_cmp(&other.1.seconds));
        let mut seconds = 0.0;
        tests.retain(|(_, test)| {
            let before = seconds;
            seconds += test.seconds;
            before < COMPARED_SECONDS
        });
        tests.sort_by_key(|&(position, _)| position);
        if tests.is_empty() || !bench.has_agent() {
            return Ok(Drift::default());
        }
        let cases = Vec::from_iter(
            tests
                .iter()
                .map(|(_, test)| tolerant(&test.id, hang_timeout)),
        );
        let cases = Vec::from_iter(&cases);
        // The original runs again, since what a test executes depends on the tests before it.
        let benches = [bench.clone(), bench.with_variant(variant)];
        let runs = bench.machine.sandbox().each(&benches, |bench, permit| {
            let probed = ProbedRuns::new(bench);
            let recipe = Recipe {
                files: test_files(bench, cases.iter().map(|case| &case.id)),
                ..probed.recipe.clone()
            };
            Ok(probed.by_test(Pool::new(recipe, None).run(order(Some(&cases)), permit)?))
        })?;

        let twins = Twins::new(bench.targets(), variant);
        let changed = runs[0].iter().filter(|(id, before)| {
            let after = runs[1].get(*id);
            let before = twins.common(&before.lines, Side::Original);
            after.is_none_or(|after| before != twins.common(&after.lines, Side::Variant))
        });
        Ok(Drift {
            compared: cases.len(),
            changed: changed.count(),
        })
    }
}
