//! The ways in which a search varies a patch.

use regraft_core::patch::Edit;
use regraft_core::source::{PointId, Program};
use strum::{Display, EnumString, VariantNames};

use crate::stream::Stream;

/// A user's own operator, composed of atomic edits.
pub trait CustomOperator: Send + Sync {
    /// The edits of one application at `target`, which was chosen by weight.
    fn edits(&self, program: &Program, target: PointId, stream: &mut Stream) -> Vec<Edit>;
}

/// A way to vary a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Operator {
    /// Delete the target.
    Delete,
    /// Replace the target with an ingredient.
    Replace,
    /// Copy an ingredient beside the target.
    Insert,
    /// Move the target beside another point.
    Move,
    /// Exchange the target and another point.
    Swap,
}

/// Where insertions may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Sides {
    /// Before the target.
    Before,
    /// After the target.
    After,
    /// Either side, equally likely.
    Both,
}
