//! What a proposer tells of an edit.

use regraft_core::source::Level;

/// What a ranker may know of an edit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Features {
    /// The kind of edit, such as `delete` or the name of a family of rewrites.
    pub rule: &'static str,
    pub level: Level,
    /// For a rewrite, the weight that its family gives it.
    pub weight: f64,
    /// For a rewrite, its syntactic distance from the original, and otherwise 0.
    pub cost: u32,
    /// For a move or a swap, how many statements or lines away the other is. For a copy, its place
    /// among the ingredients when the best fitting come first. Both count from 1.
    pub distance: u32,
    /// It deletes all of a block, where a person would delete the statement around that.
    pub empties_block: bool,
    /// Its target is the head of a definition, or an import.
    pub at_definition: bool,
    /// Its target's file has statements, so that a line is the cruder unit.
    pub has_statements: bool,
    /// It makes up a name. No real fix has the same tree, so none can teach its chance.
    pub invents_name: bool,
}

impl Features {
    /// Those of the likeliest edit of its kind.
    pub const fn new(rule: &'static str, level: Level) -> Self {
        Self {
            rule,
            level,
            // Hardly any rewrite is likelier. One that is comes a little late.
            weight: 0.05,
            cost: 0,
            distance: 1,
            empties_block: false,
            at_definition: false,
            has_statements: false,
            invents_name: false,
        }
    }
}
