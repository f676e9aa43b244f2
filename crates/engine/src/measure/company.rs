//! Coverage of tests that share a process, and the few that must also run alone.
//!
//! In company, a test lacks the lines that a cache or a shared fixture spared it. A failing test's
//! lines decide verdicts, so it always runs alone. A passing test's only decide how soon a
//! candidate is rejected, how its failures are counted, and how suspicious a line is.

use std::cmp::Reverse;

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::outcome::TestStatus;

use crate::outcome::{ById, passes};
use crate::run::Case;
use crate::runs::both;
use crate::runs::probed::{Probed, ProbedRuns, halting};

/// In a suite of no more tests, each runs alone. A count, since no clock may decide an experiment.
pub(super) const FEW_TESTS: usize = 400;
/// The most passing tests of a larger suite that run alone too.
const LOOKALIKES: usize = 200;

/// What the runs of an experiment's suite showed.
pub(super) struct Covered {
    /// One for each case.
    pub probed: Vec<Probed>,
    /// The results without probes, of the tests that halt.
    pub together: ById,
    /// See [`Baseline::shared_work`](crate::Baseline::shared_work).
    pub shared_work: LineSet,
}

/// Covers every test. `together` gives the results of some in one process without probes.
/// A skipped test is left out unless `skips_fail`.
pub(super) fn cover(
    runs: &ProbedRuns,
    cases: &[Case],
    skips_fail: bool,
    together: impl FnOnce(&[Case]) -> Result<ById> + Send,
) -> Result<Covered> {
    if cases.len() <= FEW_TESTS {
        let probed = runs.each_alone(cases)?;
        return Ok(Covered {
            together: together(&halting(cases, &probed))?,
            probed,
            shared_work: LineSet::default(),
        });
    }
    let fails = |status| match status {
        TestStatus::Passed | TestStatus::Missing => false,
        TestStatus::Skipped => skips_fail,
        _ => true,
    };
    let mut probed = runs.in_company(cases)?;
    let first = Vec::from_iter(probed.iter().map(|it| it.lines.clone()));
    let failing = (0..cases.len()).filter(|&at| fails(probed[at].result.status));
    runs.again_alone(cases, &Vec::from_iter(failing), &mut probed)?;

    // Another test now fills each cache, and one that needs an earlier test fails.
    let passing = (0..cases.len()).filter(|&at| passes(&probed[at].result));
    let passing = Vec::from_iter(passing.rev());
    let backwards = Vec::from_iter(passing.iter().map(|&at| cases[at].clone()));
    let suite = halting(cases, &probed);
    let (reversed, together) = both(|| runs.in_company(&backwards), || together(&suite))?;

    let (mut shared_work, mut chosen) = (LineSet::default(), Vec::new());
    for (at, other) in passing.into_iter().zip(reversed) {
        let test = &mut probed[at];
        if other.lines != first[at] {
            shared_work.union_with(&other.lines);
            shared_work.union_with(&first[at]);
        }
        if !test.alone {
            let passes_always =
                passes(&other.result) && together.get(&cases[at].id).is_some_and(passes);
            chosen.extend((!passes_always).then_some(at));
            test.absorb(other);
        }
    }
    chosen.extend(lookalikes(&probed).take(LOOKALIKES));
    chosen.sort_unstable();
    chosen.dedup();
    runs.again_alone(cases, &chosen, &mut probed)?;
    for (test, first) in probed.iter().zip(&first) {
        if test.lines != *first {
            shared_work.union_with(&test.lines);
        }
    }
    Ok(Covered {
        probed,
        together,
        shared_work,
    })
}

/// The positions of the passing tests that have not run alone, by how many lines they share with
/// the failing tests that have, the most first.
///
/// A failing test that runs alone fills the caches that others fill in company. Those lines would
/// look suspicious unless the passing tests that most resemble it ran alone too.
pub(super) fn lookalikes(covered: &[Probed]) -> impl Iterator<Item = usize> + use<> {
    let mut suspicious = LineSet::default();
    for test in covered.iter().filter(|it| it.alone && !passes(&it.result)) {
        suspicious.union_with(&test.lines);
    }
    let shared = covered.iter().enumerate().filter_map(|(position, test)| {
        let shared = test.lines.iter().filter(|&line| suspicious.contains(line));
        (passes(&test.result) && !test.alone).then(|| (Reverse(shared.count()), position))
    });
    let mut shared = Vec::from_iter(shared.filter(|&(Reverse(lines), _)| lines > 0));
    shared.sort();
    shared.into_iter().map(|(_, test)| test)
}
