//! The edits that may mend a statement, and the chance of each.
//!
//! A file's language reads it, `context` works out what is known at one statement, each of the
//! `families` drafts changes, and `select` keeps the best that are distinct. Each `proposer` offers
//! those or coarser edits to a search, and a `ranker` orders them.

mod application;
mod assertions;
mod c;
mod candidate;
mod code;
mod context;
mod controls;
mod drafts;
mod families;
mod family;
mod features;
mod forcing;
mod hints;
mod nonsense;
mod proposer;
mod ranker;
mod rewrites;
mod select;
pub mod tokens;
mod usage;

pub use application::{Application, ExpressionInfo, Extent};
pub use candidate::{RewriteCandidate, Schema, Usage};
pub use controls::controls;
pub use family::family_names;
pub use features::Features;
pub use forcing::forcings;
pub use hints::Hints;
pub use nonsense::nonsense;
pub use proposer::{Proposal, Proposer, located, proposals, proposers};
pub use ranker::{Change, Model, Ranker, Surroundings, rankers};
// Languages register themselves, so they need only be linked.
pub use regraft_c::{Compilations, Units};
use regraft_languages as _;
pub use rewrites::Rewrites;
