//! Running candidates: the plain engine, which is the reference, and the fast one.
//!
//! A [`Machine`] holds what all runs share. A [`Workbench`] is one project on it. Its
//! [`Baseline`] says how each test behaves and what it covers, a [`Suite`] is a choice of those
//! tests with time limits, and an [`Engine`] judges variants by a suite.

mod attempt;
mod baseline;
mod command;
mod compiler;
mod confirm;
mod derive;
mod doubt;
mod drift;
mod effect;
mod engine;
mod environment;
mod equivalence;
mod family;
mod folder;
mod following;
mod gate;
mod import_check;
mod insight;
mod levers;
mod loading;
mod machine;
mod memo;
mod meters;
mod observe;
mod pool;
mod probed;
mod process_tree;
mod protocol;
mod quick;
mod recall;
mod sandbox;
mod scratch;
mod session;
mod shortcut;
mod siblings;
mod stamp;
mod stream;
mod suite;
mod survey;
mod template;
mod trust;
mod verdict;
mod warm;
mod watch;
mod workbench;

pub use baseline::{Baseline, Reference};
pub use drift::Drift;
pub use effect::Effect;
pub use engine::Engine;
pub use levers::{Lever, Levers};
pub use machine::{Machine, STACK_BYTES};
pub use meters::{Cost, Meters, Start};
pub use sandbox::{Enclosure, Exit};
pub use siblings::{Sibling, Siblings};
pub use suite::{Suite, TimeLimits};
pub use verdict::{Decider, Verdict};
pub use workbench::Workbench;
