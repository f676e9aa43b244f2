//! A fault's `diff`: a unified diff of the subject's targets.

use diffy::patch_set::{FileOperation, FilePatch, ParseOptions, PatchSet};

use super::lines::{self, Line};
use super::targets::inside;
use super::testing::located;
use crate::Result;
use crate::file::read_at_most;
use crate::project::SourceFile;
use crate::source::lines::BYTE_ORDER_MARK;
use crate::yaml::Node;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct Diff {
    pub(super) node: Node,
    text: Vec<u8>,
}

impl Diff {
    pub(super) fn read(node: &Node) -> Result<Self> {
        if node.word()?.contains('\n') {
            return Err(node.expected("the path of a file that holds the diff"));
        }
        let bytes = located(node, read_at_most(&node.path()?, MAX_BYTES))?;
        // Diff and source are compared without their line endings and byte-order marks.
        let mut text = Vec::with_capacity(bytes.len());
        for line in lines::split(&bytes) {
            let (sign, rest) = line.text.split_at(line.text.len().min(1));
            text.extend(
                [
                    sign,
                    rest.strip_prefix(BYTE_ORDER_MARK).unwrap_or(rest),
                    b"\n",
                ]
                .concat(),
            );
        }
        let diff = Self {
            node: node.clone(),
            text,
        };
        diff.patches()?;
        Ok(diff)
    }

    fn patches(&self) -> Result<Vec<FilePatch<'_, [u8]>>> {
        PatchSet::parse_bytes(&self.text, ParseOptions::unidiff())
            .collect::<Result<_, _>>()
            .map_err(|error| {
                self.node
                    .error(format!("this is not a unified diff: {error}"))
            })
    }

    pub(super) fn apply(&self, targets: &mut [SourceFile]) -> Result<()> {
        for patch in self.patches()? {
            let (FileOperation::Modify { original, modified }, Some(hunks)) =
                (patch.operation(), patch.patch().as_text())
            else {
                return Err(self
                    .node
                    .error("the diff adds or removes a file; it may only edit targets"));
            };
            let [new, old] = [modified, original].map(|name| String::from_utf8_lossy(name));
            let index = find(targets, &old, &new)
                .ok_or_else(|| super::fault::not_a_target(&self.node, &new, targets))?;
            let file = &mut targets[index];
            let before = lines::split(&file.bytes);
            let mut plain = Vec::with_capacity(file.bytes.len());
            for line in &before {
                plain.extend(line.text);
                plain.extend((!line.ending.is_empty()).then_some(b'\n'));
            }
            let patched = diffy::apply_bytes(&plain, hunks).map_err(|error| {
                self.node.error(format!(
                    "the diff does not apply to {} ({error}); it must lead from the subject as it \
                     stands to the faulty program",
                    file.path
                ))
            })?;
            file.bytes = lines::join(&keep_endings(&before, &lines::split(&patched)), &file.bytes);
        }
        Ok(())
    }
}

/// The target that a file header names, with or without a leading folder such as git's `b/`.
fn find(targets: &[SourceFile], old: &str, new: &str) -> Option<usize> {
    let stripped = |name| Some(str::split_once(name, '/')?.1);
    let names = if stripped(old) == stripped(new) && old != new {
        [stripped(new), Some(new), Some(old)]
    } else {
        [Some(new), Some(old), None]
    };
    names.into_iter().flatten().find_map(|name| {
        let path = inside(name)?;
        targets
            .iter()
            .position(|file| path.as_os_str() == file.path.as_str())
    })
}

/// The lines of `after`, of which those that were in `before` end as they did.
fn keep_endings<'a>(before: &[Line<'a>], after: &[Line<'a>]) -> Vec<Line<'a>> {
    let texts = |lines: &[Line<'a>]| lines.iter().map(|line| line.text).collect::<Vec<_>>();
    let mut lines = Vec::with_capacity(after.len());
    for step in
        similar::capture_diff_slices(similar::Algorithm::Myers, &texts(before), &texts(after))
    {
        if step.tag() == similar::DiffTag::Equal {
            lines.extend(&before[step.old_range()]);
        } else {
            lines.extend(
                after[step.new_range()]
                    .iter()
                    .map(|line| Line::new(line.text)),
            );
        }
    }
    lines
}
