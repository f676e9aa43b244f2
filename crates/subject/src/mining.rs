//! What `regraft mine` records in a fault.

use regraft_core::Result;
use regraft_core::source::SourceFile;

use crate::seeding::checksum;
use crate::yaml::Node;

/// The checksum of each file that the fault edits. `fixed_in` and `failing` are for readers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mining(Vec<Node>);

impl Mining {
    pub(crate) fn read(node: &Node) -> Result<Self> {
        node.check_keys(&["fixed_in", "checksums", "failing"])?;
        let checksums = node.get("checksums").map_or(Ok(&[][..]), Node::entries)?;
        Ok(Self(checksums.to_vec()))
    }

    /// Edits by position would apply to a changed file too, and silently make another fault.
    pub(crate) fn check_source(&self, targets: &[SourceFile]) -> Result<()> {
        for node in &self.0 {
            if let Some(file) = targets.iter().find(|it| it.path == node.key())
                && !node.word()?.eq_ignore_ascii_case(&checksum(file))
            {
                return Err(node.error(format!(
                    "{} has changed since this fault was mined; restore it, or mine again",
                    file.path
                )));
            }
        }
        Ok(())
    }
}
