//! Reads a unified diff, and applies it whatever the line endings of the diff and the files.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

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
            file.bytes = patched(&file.path, &file.bytes, hunks)?;
        }
        Ok(())
    }

    /// The `wanted` files that it adds or edits, where `old` reads a file as it was. The rest of
    /// the diff is passed over.
    pub fn new_files(
        &self,
        wanted: impl Fn(&Path) -> bool,
        old: impl Fn(&Path) -> Option<Vec<u8>>,
    ) -> Result<BTreeMap<PathBuf, Vec<u8>>, Refusal> {
        let mut files = BTreeMap::new();
        for patch in self.patches()? {
            let (original, modified) = match patch.operation() {
                FileOperation::Modify { original, modified } => (Some(original), modified),
                FileOperation::Create(name) => (None, name),
                _ => continue,
            };
            let new = String::from_utf8_lossy(modified);
            let former = original.map(|name| String::from_utf8_lossy(name));
            let former = former.unwrap_or_else(|| new.replacen("b/", "a/", 1).into());
            let path = paths(&former, &new).find(|it| wanted(it));
            if let Some((path, hunks)) = path.zip(patch.patch().as_text()) {
                let before = original.and_then(|_| files.remove(&path).or_else(|| old(&path)));
                let bytes = patched(&path.to_string_lossy(), &before.unwrap_or_default(), hunks)?;
                files.insert(path, bytes);
            }
        }
        Ok(files)
    }
}

fn patched(path: &str, bytes: &[u8], hunks: &diffy::Patch<[u8]>) -> Result<Vec<u8>, Refusal> {
    let before = endings::split(bytes);
    let mut plain = Vec::with_capacity(bytes.len());
    for line in &before {
        plain.extend(line.text);
        plain.extend((!line.ending.is_empty()).then_some(b'\n'));
    }
    let patched = diffy::apply_bytes(&plain, hunks)
        .map_err(|error| Refusal::Mismatch(path.to_owned(), error.to_string()))?;
    let after = endings::split(&patched);
    Ok(endings::join(&keep_endings(&before, &after), bytes))
}

/// The target that a file header names.
fn find(targets: &[SourceFile], old: &str, new: &str) -> Option<usize> {
    paths(old, new).find_map(|path| targets.iter().position(|it| Path::new(&it.path) == path))
}

/// The paths that a file header may mean, with or without a leading folder such as git's `b/`.
fn paths<'a>(old: &'a str, new: &'a str) -> impl Iterator<Item = PathBuf> {
    let stripped = |name| Some(str::split_once(name, '/')?.1);
    let names = if stripped(old) == stripped(new) && old != new {
        [stripped(new), Some(new), Some(old)]
    } else {
        [Some(new), Some(old), None]
    };
    names.into_iter().flatten().filter_map(|name| {
        let parts = Path::new(name).components();
        let parts = parts.filter(|it| *it != Component::CurDir);
        (parts.map(|it| matches!(it, Component::Normal(_)).then_some(it))).collect()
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
