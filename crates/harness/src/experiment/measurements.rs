//! What is measured of subjects and faults before any search.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use regraft_engine::{Baseline, PreparedProject, Reference, TimeLimits, measure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::prepare::Applied;
use super::store::Store;
use crate::exclusions::exclusions;

/// Measurements that are made once, however many faults or cells ask for them, and that a
/// resumed run takes from the store.
pub(crate) struct Measurements<'a> {
    store: Option<&'a Store>,
    made: Mutex<HashMap<String, Arc<Mutex<Option<serde_json::Value>>>>>,
}

impl<'a> Measurements<'a> {
    pub(crate) fn new(store: Option<&'a Store>) -> Self {
        let made = Mutex::default();
        Self { store, made }
    }

    pub(super) fn once<T: Serialize + DeserializeOwned>(
        &self,
        key: String,
        measure: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(stored) = self.store.and_then(|store| store.baseline(&key)) {
            return Ok(stored);
        }
        let slot = Arc::clone(self.made.lock().entry(key).or_default());
        let mut slot = slot.lock();
        if let Some(made) = &*slot {
            return Ok(T::deserialize(made)?);
        }
        let made = measure()?;
        *slot = Some(serde_json::to_value(&made)?);
        Ok(made)
    }

    /// Called once the plan is accepted. What led to a refusal is measured again next time, when
    /// the user may have mended its cause.
    pub(crate) fn save(self) -> Result<()> {
        for (key, slot) in self.made.into_inner() {
            if let (Some(store), Some(made)) = (self.store, &*slot.lock()) {
                store.save_baseline(&key, made)?;
            }
        }
        Ok(())
    }

    /// Refuses a fault that fails no test, if it is `to_repair`.
    pub(crate) fn baseline(
        &self,
        applied: &Applied,
        limits: &TimeLimits,
        to_repair: bool,
    ) -> Result<Baseline> {
        let accepted = |baseline: Baseline| {
            ensure!(
                !(to_repair && baseline.failing().is_empty()),
                "it fails no test, so there is nothing to repair; check its edits and the subject's `tests`, or set `fitness`{}",
                exclusions(baseline.excluded())
            );
            refuse_test_holders(&applied.bench, &baseline)?;
            Ok(baseline)
        };
        let bench = &applied.bench;
        let baseline = self.once(applied.key("baseline", bench, limits), || {
            let reference = applied.unfaulted.as_ref().map(|bench| {
                let recall = || Ok(measure::cached_reference(bench, limits)?);
                self.once(applied.key("reference", bench, limits), recall)
            });
            let reference = reference.transpose()?;
            // What is refused stays out of the cache, but another command may have put it there.
            let measure = || accepted(self.measure(applied, reference.as_ref(), limits)?);
            accepted(measure::cached_baseline(
                &applied.bench,
                reference.as_ref(),
                limits,
                measure,
            )?)
        })?;
        // A resumed run measures nothing, and so would not find this out again.
        bench.provide(&self.once(applied.key("needs", bench, limits), || Ok(bench.needs()))?);
        Ok(baseline)
    }

    fn measure(
        &self,
        applied: &Applied,
        reference: Option<&Reference>,
        limits: &TimeLimits,
    ) -> Result<Baseline> {
        let shared = applied
            .unfaulted
            .as_ref()
            .filter(|_| applied.shares_subject);
        let Some((bench, reference)) = shared.zip(reference) else {
            return Ok(measure::baseline(&applied.bench, reference, limits)?);
        };
        let recall = || Ok(measure::unfaulted(bench, reference, limits)?);
        let unfaulted: Baseline = self.once(applied.key("unfaulted", bench, limits), recall)?;
        Ok(measure::with_fault(
            &unfaulted,
            bench,
            &applied.bench,
            reference,
            limits,
        )?)
    }
}

/// A search could otherwise succeed by editing a test.
pub(crate) fn refuse_test_holders(
    bench: &PreparedProject,
    baseline: &Baseline,
) -> regraft_core::Result<()> {
    baseline.test_holders().first().map_or(Ok(()), |&file| {
        Err(regraft_core::Error::Input(format!(
            "the target {} holds tests, and tests are never edited; leave it out of the targets",
            bench.targets()[file].path
        )))
    })
}
