//! Reads a unified diff, and applies it whatever the line endings of the diff and the files.

use std::path::{Component, Path};

use diffy::patch_set::{FileOperation, FilePatch, ParseOptions, PatchSet};

use super::hunks;
use crate::source::SourceFile;
use crate::text::endings::{self, Line};
use crate::text::without_mark;

/// Why a diff cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this is not a unified diff: {0}")]
    Malformed(String),
    #[error("the diff adds or removes a file; it may only edit targets")]
    AddsOrRemoves,
    #[error("{0} is not a target file")]
    NoTarget(String),
    #[error("the diff does not apply to {0} ({1})")]
    Mismatch(String, String),
}

/// A well-formed diff of any number of files.
#[derive(Clone, Debug)]
pub struct UnifiedDiff {
    text: Vec<u8>,
}

impl UnifiedDiff {
    pub fn new(bytes: &[u8]) -> Result<Self, Refusal> {
        // Diff and source are compared without their line endings and byte-order marks.
        let mut text = Vec::with_capacity(bytes.len());
        for line in endings::split(bytes) {
            let (sign, rest) = line.text.split_at(line.text.len().min(1));
            text.extend([sign, without_mark(rest), b"\n"].concat());
        }
        let diff = Self { text };
        diff.patches()?;
        Ok(diff)
    }

    fn patches(&self) -> Result<Vec<FilePatch<'_, [u8]>>, Refusal> {
        PatchSet::parse_bytes(&self.text, ParseOptions::unidiff())
            .collect::<Result<_, _>>()
            .map_err(|error| Refusal::Malformed(error.to_string()))
    }

    pub fn apply(&self, targets: &mut [SourceFile]) -> Result<(), Refusal> {
        for patch in self.patches()? {
            let (FileOperation::Modify { original, modified }, Some(hunks)) =
                (patch.operation(), patch.patch().as_text())
            else {
                return Err(Refusal::AddsOrRemoves);
            };
            let [new, old] = [modified, original].map(|name| String::from_utf8_lossy(name));
            let index = find(targets, &old, &new).ok_or_else(|| Refusal::NoTarget(new.into()))?;
            let file = &mut targets[index];
            let before = endings::split(&file.bytes);
            let mut plain = Vec::with_capacity(file.bytes.len());
            for line in &before {
                plain.extend(line.text);
                plain.extend((!line.ending.is_empty()).then_some(b'\n'));
            }
            let patched = diffy::apply_bytes(&plain, hunks)
                .map_err(|error| Refusal::Mismatch(file.path.clone(), error.to_string()))?;
            file.bytes = endings::join(
                &keep_endings(&before, &endings::split(&patched)),
                &file.bytes,
            );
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
        let parts = Path::new(name)
            .components()
            .filter(|it| *it != Component::CurDir);
        targets
            .iter()
            .position(|file| Path::new(&file.path).components().eq(parts.clone()))
    })
}

/// The lines of `after`, of which those that were in `before` end as they did.
fn keep_endings<'a>(before: &[Line<'a>], after: &[Line<'a>]) -> Vec<Line<'a>> {
    let [old, new] = [before, after].map(|lines| Vec::from_iter(lines.iter().map(|it| it.text)));
    let (mut lines, mut copied) = (Vec::with_capacity(after.len()), 0);
    for hunk in hunks(&old, &new) {
        lines.extend(&before[copied..hunk.old.start]);
        lines.extend(new[hunk.new].iter().copied().map(Line::new));
        copied = hunk.old.end;
    }
    lines.extend(&before[copied..]);
    lines
}
