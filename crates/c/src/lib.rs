//! Rewrites of C expressions, and the *metaprogram*: one build that can stand for any of them.
//!
//! libclang gives each file's typed expressions (`reading`). A statement's `sites` are the parts
//! that the metaprogram can evaluate itself. The `families` draft candidates, and one that lies
//! within a site gets `bytecode`. `instrument` puts a call at each site, and `runtime.h` there runs
//! the candidate that the harness has chosen in the shared `state`, with its siblings beside it.

mod bytecode;
mod candidate;
mod compilations;
mod expression;
mod families;
mod ingredients;
mod instrument;
mod model;
mod reading;
mod sites;
pub mod state;
mod types;
mod unit;
mod units;

pub use candidate::{Candidate, Change, Hosted};
pub use compilations::Compilations;
pub use expression::Expression;
pub use instrument::{Metatext, probed};
pub use reading::check_libclang;
pub use unit::Unit;
pub use units::Units;
