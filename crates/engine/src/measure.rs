//! Measuring how the tests behave before any patch.

use regraft_core::{Error, Result};

use crate::{Baseline, PreparedProject, Reference, TimeLimits};

pub fn reference(bench: &PreparedProject, limits: &TimeLimits) -> Result<Reference> {
    Reference::measure(bench, limits)
}

pub fn cached_reference(bench: &PreparedProject, limits: &TimeLimits) -> Result<Reference> {
    Reference::recall(bench, limits)
}

pub fn baseline(
    bench: &PreparedProject,
    reference: Option<&Reference>,
    limits: &TimeLimits,
) -> Result<Baseline> {
    Baseline::measure(bench, reference, limits)
}

pub fn cached_baseline<E: From<Error>>(
    bench: &PreparedProject,
    reference: Option<&Reference>,
    limits: &TimeLimits,
    measure: impl FnOnce() -> Result<Baseline, E>,
) -> Result<Baseline, E> {
    Baseline::recall(bench, reference, limits, measure)
}

pub fn unfaulted(
    bench: &PreparedProject,
    reference: &Reference,
    limits: &TimeLimits,
) -> Result<Baseline> {
    Baseline::unfaulted(bench, reference, limits)
}

pub fn with_fault(
    baseline: &Baseline,
    unfaulted: &PreparedProject,
    faulty: &PreparedProject,
    reference: &Reference,
    limits: &TimeLimits,
) -> Result<Baseline> {
    baseline.with_fault(unfaulted, faulty, reference, limits)
}

pub fn quick(bench: &PreparedProject, hang_timeout: f64) -> Result<Baseline> {
    Baseline::quick(bench, hang_timeout)
}

pub fn check_names(baseline: &Baseline, bench: &PreparedProject, names: &[String]) -> Result<()> {
    baseline.check_names(bench, names)
}
