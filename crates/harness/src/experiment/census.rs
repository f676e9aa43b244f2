//! The trial of an `exhaustive` cell, which tries every single edit whatever the budget.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use regraft_report::record::{Census, PlausibleEdit};
use regraft_search::{Evaluation, Space};

const MAX_EDITS: usize = 1_000_000;
const CURVE: [u64; 10] = [1, 10, 100, 200, 500, 1000, 2000, 5000, 10_000, 100_000];

/// The edits that a census of `space` tries, unless they are too many.
pub(super) fn size(space: &Space) -> Result<usize> {
    let level = space.program().level();
    ensure!(
        !space.exceeds(MAX_EDITS),
        "`exhaustive` would try more edits at {level} level than its limit of {MAX_EDITS}; \
         narrow them with `weights: top`, a lower `top`, fewer `operators` or fewer `targets`"
    );
    Ok(space.size())
}

/// `budgets` are those of the searches which the census predicts.
pub(super) fn record(space: &Space, log: &[Evaluation], budgets: &[u64]) -> Census {
    let census = regraft_search::Census::new(space, log);
    let plausible = (census.plausible().iter()).map(|(patch, probability)| PlausibleEdit {
        patch: patch.to_text(space.program()),
        probability: *probability,
    });
    let budgets = BTreeSet::from_iter(CURVE.iter().chain(budgets).copied());
    let chance = |budget| Some((budget, census.chance_within(budget as usize)?));
    Census {
        edits: space.size() as u64,
        tried: log.len() as u64,
        plausible: plausible.collect(),
        chances: budgets.into_iter().filter_map(chance).collect(),
    }
}
