//! Running candidates: the plain engine, which is the reference, and the fast one.
//!
//! A [`Machine`] holds what all runs share. A [`PreparedProject`] is one project on it. Its
//! [`Baseline`] says how each test behaves and what it covers, a [`Suite`] is a choice of those
//! tests with time limits, and an [`Engine`] judges variants by a suite.

mod agent_files;
mod baseline;
mod engine;
mod equivalence;
mod fingerprint;
pub mod inquiry;
mod levers;
mod linked;
mod machine;
pub mod measure;
mod outcome;
mod prepared;
mod redact;
mod suite;
mod surroundings;
mod test_name;
mod worker;

pub use baseline::exclusion::{Exclusion, Exclusions};
pub use baseline::quick::QuickSurvey;
pub use baseline::{Baseline, Reference};
pub use engine::Engine;
pub use engine::verdict::{Decider, Verdict};
pub use equivalence::siblings::{Sibling, Siblings};
pub use fingerprint::{ListedFiles, SubjectFiles};
pub use inquiry::drift::Drift;
pub use inquiry::effect::Effect;
pub use inquiry::meters::{Cost, Meters, Start};
pub use levers::{Lever, Levers};
pub use machine::Machine;
pub use outcome::{Outcome, TestResult};
pub use prepared::PreparedProject;
pub use regraft_sandbox::STACK_BYTES;
pub use suite::{Suite, TimeLimits};
pub use worker::world::Needs;
