//! A fault's `diff`: a unified diff of the subject's targets.

use regraft_core::Result;
use regraft_core::diff::{Refusal, UnifiedDiff};
use regraft_core::file::read_at_most;
use regraft_core::source::SourceFile;

use super::testing::located;
use crate::yaml::Node;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct Diff {
    pub(super) node: Node,
    diff: UnifiedDiff,
}

impl Diff {
    pub(super) fn read(node: &Node) -> Result<Self> {
        if node.word()?.contains('\n') {
            return Err(node.expected("the path of a file that holds the diff"));
        }
        let bytes = located(node, read_at_most(&node.path()?, MAX_BYTES))?;
        let diff = UnifiedDiff::new(&bytes).map_err(|why| node.error(why))?;
        let node = node.clone();
        Ok(Self { node, diff })
    }

    pub(super) fn apply(&self, targets: &mut [SourceFile]) -> Result<()> {
        self.diff.apply(targets).map_err(|refusal| match &refusal {
            Refusal::NoTarget(name) => super::fault::not_a_target(&self.node, name, targets),
            Refusal::Mismatch(..) => self.node.error(format!(
                "{refusal}; it must lead from the subject as it stands to the faulty program"
            )),
            _ => self.node.error(refusal),
        })
    }
}
