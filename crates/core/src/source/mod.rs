//! Source files, divided into the points that edits address.

mod blocks;
pub(crate) mod change;
mod encoding;
pub mod expression;
pub(crate) mod holes;
mod identity;
pub(crate) mod layout;
mod level;
pub(crate) mod lines;
pub(crate) mod lookouts;
mod nesting;
mod observations;
pub(crate) mod parse;
pub(crate) mod probes;
mod program;
pub(crate) mod purity;
mod roots;
mod scope;
pub(crate) mod sharing;
pub(crate) mod sites;
mod splice;
pub(crate) mod stand_in;
pub(crate) mod statements;
mod structure;
pub(crate) mod terms;
pub(crate) mod twins;
mod words;

pub use identity::tree_identity;
pub use level::Level;
pub use observations::{Observations, Observed, Seen};
pub use program::{Point, PointId, PointOptions, Program};
pub use structure::{Kind, Node, Structure};
pub use words::identifiers;

/// The size of the largest file that is parsed or edited.
const MAX_FILE_MIB: usize = 16;

/// Refuses a file that is too large, with the reason.
fn check_size(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_FILE_MIB << 20 {
        return Err(format!("the file is larger than {MAX_FILE_MIB} MiB"));
    }
    Ok(())
}
