//! What `regraft seed` records in a fault.

use regraft_core::Result;
use regraft_core::source::{Level, SourceFile};
use regraft_core::text::endings;

use crate::yaml::Node;

/// `location` and `failing` are for readers. A run measures both for itself.
const KEYS: [&str; 7] = [
    "operator", "family", "location", "failing", "undo", "needs", "checksum",
];

/// How a fault was seeded, and what undoes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Seeding {
    /// The kind of change that made it.
    pub operator: String,
    /// For an expression fault, the kind of rewrite.
    pub family: Option<String>,
    /// The levels at which one edit restores the unfaulted program, in order.
    pub undo: Vec<Level>,
    /// The least that such an edit takes, such as `deletion` or `ingredient`.
    pub needs: String,
    checksum: Option<Node>,
}

impl Seeding {
    pub(super) fn read(node: &Node) -> Result<Self> {
        node.check_keys(&KEYS)?;
        let name = |node: &Node| node.word().map(str::to_lowercase);
        let level = |edit: &Node| edit.key().parse().map_err(|error| edit.error(error));
        let edits = node.get("undo").map_or(Ok(&[][..]), Node::entries)?;
        let mut undo: Vec<Level> = edits.iter().map(level).collect::<Result<_>>()?;
        undo.sort();
        Ok(Self {
            operator: name(node.require("operator", "delete")?)?,
            family: node.optional("family", name)?,
            undo,
            needs: name(node.require("needs", "ingredient")?)?,
            checksum: node.get("checksum").cloned(),
        })
    }

    /// Edits by position would apply to a changed file too, and silently make another fault.
    pub(super) fn check_source(&self, file: &SourceFile) -> Result<()> {
        match &self.checksum {
            Some(node) if !node.word()?.eq_ignore_ascii_case(&checksum(file)) => {
                Err(node.error(format!(
                    "{} has changed since this fault was seeded; restore it, or seed a new batch",
                    file.path
                )))
            }
            _ => Ok(()),
        }
    }
}

/// A short hash of a file's lines, whatever their endings.
pub fn checksum(file: &SourceFile) -> String {
    let mut hasher = blake3::Hasher::new();
    for line in endings::split(&file.bytes) {
        hasher.update(line.text).update(b"\n");
    }
    hasher.finalize().to_hex()[..12].to_owned()
}
