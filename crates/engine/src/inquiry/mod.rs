//! Questions other than a verdict: the values at a statement, time and memory, and what a fault or
//! a patch does.

pub(super) mod drift;
pub(super) mod effect;
pub(super) mod meters;
pub(super) mod observe;
pub(super) mod oracle;

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::patch::Variant;
use regraft_core::source::{Observations, PointId, Program};

use crate::{Baseline, Drift, Effect, Engine, PreparedProject, TimeLimits};

pub fn objection(
    baseline: &Baseline,
    bench: &PreparedProject,
    variant: &Variant,
    hang_timeout: f64,
) -> Result<Option<String>> {
    baseline.objection(bench, variant, hang_timeout)
}

pub fn command_failure(
    baseline: &Baseline,
    bench: &PreparedProject,
    hang_timeout: f64,
) -> Result<Option<String>> {
    baseline.complaint(bench, hang_timeout)
}

pub fn drift(
    baseline: &Baseline,
    bench: &PreparedProject,
    variant: &Variant,
    edited: &LineSet,
    hang_timeout: f64,
) -> Result<Drift> {
    baseline.drift(bench, variant, edited, hang_timeout)
}

pub fn out_of_reach(baseline: &Baseline, bench: &PreparedProject) -> Result<Option<String>> {
    baseline.out_of_reach(bench)
}

pub fn observe(
    baseline: &Baseline,
    bench: &PreparedProject,
    limits: &TimeLimits,
    program: &Program,
    points: &[PointId],
) -> Result<Observations> {
    bench.observe(baseline, limits, program, points)
}

pub fn observe_repeatably(
    baseline: &Baseline,
    bench: &PreparedProject,
    limits: &TimeLimits,
    program: &Program,
) -> Result<Observations> {
    bench.observe_repeatably(baseline, limits, program)
}

pub fn effects(
    engine: &Engine,
    variants: &[Variant],
    most_failing: Option<usize>,
) -> Result<Vec<Effect>> {
    engine.effects(variants, most_failing)
}
