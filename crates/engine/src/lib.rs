//! Running candidates: the plain engine, which is the reference, and the fast one.
//!
//! A [`Machine`] holds what all runs share, and a [`PreparedProject`] is one project on it.
//! [`measure`] gives its [`Baseline`], which says how each test behaves and what it covers. A
//! [`Suite`] is a choice of those tests with time limits, and an [`Engine`] judges variants by a
//! suite. [`inquiry`] has the questions whose answer is no [`Verdict`].
//!
//! Underneath, `worker` runs one request in the sandbox, and speaks the `protocol` with the Python
//! agent in `agent/`.

mod agent_files;
mod baseline;
mod engine;
mod findings;
pub mod inquiry;
mod levers;
mod machine;
pub mod measure;
mod metaprogram;
mod outcome;
mod project;
mod protocol;
mod redact;
mod run;
mod runs;
mod suite;
mod time_limits;
mod verdict;
mod worker;

pub use baseline::{Baseline, Exclusion, Reference};
pub use engine::{Engine, Sibling, Siblings};
pub use findings::Decider;
pub use inquiry::{Drift, Effect, Meters, Start};
pub use levers::{Lever, Levers};
pub use machine::Machine;
pub use measure::QuickSurvey;
pub use metaprogram::Metaprogram;
pub use outcome::{Outcome, TestResult};
pub use project::PreparedProject;
pub use project::fingerprint::{ListedFiles, SubjectFiles};
pub use project::world::Needs;
pub use protocol::Cost;
pub use regraft_sandbox::system::release_free_memory;
pub use regraft_sandbox::{Account, STACK_BYTES};
pub use runs::both;
pub use suite::Suite;
pub use time_limits::TimeLimits;
pub use verdict::Verdict;
pub use worker::{Access, Halt, TimeLimit, Workspace};
