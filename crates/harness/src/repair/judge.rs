//! The engines of one program, from the hastiest to the most patient.
//!
//! Nobody knows how long a failing test takes once it is mended, and many candidates loop for
//! ever. So a candidate first gets little time, and more only if it used all that it had.

use std::cell::OnceCell;

use regraft_core::Result;
use regraft_core::runner::{Baseline, Engine, Suite, TimeLimits, Workbench};

/// The least time that a failing test gets at first, in seconds.
const HASTY: f64 = 0.1;
pub(super) const STAGES: usize = 3;

pub(super) struct Judge {
    pub bench: Workbench,
    pub baseline: Baseline,
    patience: f64,
    engines: [OnceCell<Engine>; STAGES],
}

impl Judge {
    pub(super) fn new(bench: Workbench, baseline: Baseline, patience: f64) -> Self {
        Self {
            bench,
            baseline,
            patience,
            engines: Default::default(),
        }
    }

    /// The engine for candidates that have timed out so often.
    pub(super) fn engine(&self, timeouts: usize) -> Result<&Engine> {
        let slot = &self.engines[timeouts];
        if let Some(engine) = slot.get() {
            return Ok(engine);
        }
        let usual = TimeLimits::default();
        let patient = TimeLimits {
            test_timeout_floor: self.patience,
            ..usual
        };
        let suite = match timeouts {
            0 => Suite::hasty(&self.baseline, &usual, HASTY),
            1 => Suite::whole(&self.baseline, &usual),
            _ => Suite::whole(&self.baseline, &patient),
        };
        let engine = Engine::new(&self.bench, &self.baseline, &suite)?;
        Ok(slot.get_or_init(|| engine))
    }
}
