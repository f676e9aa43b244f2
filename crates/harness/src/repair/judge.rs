//! The engines of one program, from the hastiest to the most patient.
//!
//! Nobody knows how long a failing test takes once it is mended, and many candidates loop for
//! ever. So a candidate first gets little time, and more only if it used all that it had.

use std::cell::OnceCell;
use std::sync::Arc;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_engine::{Baseline, Engine, PreparedProject, Suite, TimeLimits};
use regraft_rewrite::Rewrites;

/// The least time that a failing test gets at first, in seconds.
const HASTY: f64 = 0.1;
pub(super) const STAGES: usize = 3;

pub(super) struct Judge {
    pub bench: PreparedProject,
    pub baseline: Baseline,
    rewrites: Arc<Rewrites>,
    hang_timeout: f64,
    engines: [OnceCell<Engine>; STAGES],
}

impl Judge {
    pub(super) fn new(
        bench: PreparedProject,
        baseline: Baseline,
        rewrites: Arc<Rewrites>,
        hang_timeout: f64,
    ) -> Self {
        Self {
            bench,
            baseline,
            rewrites,
            hang_timeout,
            engines: Default::default(),
        }
    }

    /// Whether the tests pass by the most patient limits. A shortcut may say no, but only a run of
    /// them all in a fresh process says yes.
    pub(super) fn passes(&self, variant: Variant) -> Result<bool> {
        let verdicts = self.engine(STAGES - 1)?.judge_each([variant], 1)?;
        Ok(verdicts.iter().any(|verdict| verdict.is_below(1)))
    }

    /// The engine for candidates that have timed out so often.
    pub(super) fn engine(&self, timeouts: usize) -> Result<&Engine> {
        let slot = &self.engines[timeouts];
        if let Some(engine) = slot.get() {
            return Ok(engine);
        }
        let usual = TimeLimits::default();
        let patient = TimeLimits {
            test_timeout_floor: self.hang_timeout,
            ..usual
        };
        let suite = match timeouts {
            0 => Suite::hasty(&self.baseline, &usual, HASTY),
            1 => Suite::whole(&self.baseline, &usual),
            _ => Suite::whole(&self.baseline, &patient),
        };
        let mut engine = self.new_engine(&suite)?.without_second_turns();
        if timeouts == 0 {
            engine = engine.deferring_hangs();
        }
        Ok(slot.get_or_init(|| engine))
    }

    /// An engine for a search that asks about each candidate only once.
    pub(super) fn final_engine(&self) -> Result<Engine> {
        self.new_engine(&Suite::whole(&self.baseline, &TimeLimits::default()))
    }

    fn new_engine(&self, suite: &Suite) -> Result<Engine> {
        let engine = Engine::new(&self.bench, &self.baseline, suite)?;
        engine.register_siblings(self.rewrites.clone());
        Ok(engine)
    }
}
