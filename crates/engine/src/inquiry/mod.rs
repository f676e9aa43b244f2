//! Questions other than a verdict: the values at a statement, time and memory, and what a fault or
//! a patch does.

mod calls;
mod compilations;
mod drift;
mod effect;
mod held_out;
mod meters;
mod observe;
mod reach;
mod whole_suite;

pub use self::calls::{Behaviour, Call, calls};
pub use self::compilations::{compilations, units};
pub use self::drift::{Drift, drift};
pub use self::effect::{Effect, effects, expected_effects, flaky};
pub use self::held_out::HeldOutTests;
pub use self::meters::{Meters, Start};
pub use self::observe::{observe, observe_repeatably};
pub use self::reach::out_of_reach;
pub use self::whole_suite::{command_failure, objection};
pub use regraft_c::check_libclang;
