//! Copies a user's files into a package.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regraft_subject::folders::{belongs_to_a_tool, is_cache, relative};
use walkdir::{DirEntry, WalkDir};

const MAX_BYTES: u64 = 512 << 20;
/// Links to folders that hold further such links.
const MAX_DEPTH: usize = 8;

pub(super) struct Copier<'a> {
    package: &'a Path,
    copied: HashSet<PathBuf>,
    bytes: u64,
}

impl<'a> Copier<'a> {
    pub(super) fn new(package: &'a Path) -> Self {
        Self {
            package,
            copied: HashSet::new(),
            bytes: 0,
        }
    }

    /// Copies a file, or a folder without what tools keep in it, to `place` in the package.
    pub(super) fn copy(&mut self, from: &Path, place: &Path) -> Result<()> {
        self.copy_at_depth(&fs_err::canonicalize(from)?, place, 0)
    }

    fn copy_at_depth(&mut self, top: &Path, place: &Path, depth: usize) -> Result<()> {
        ensure!(
            depth <= MAX_DEPTH,
            "the links that lead to {} form a loop; remove one",
            top.display()
        );
        if self.copied.contains(place) {
            return Ok(());
        }
        let is_kept = |it: &DirEntry| {
            it.depth() == 0 || !(is_cache(it) || belongs_to_a_tool(it) || holds_secrets(it))
        };
        for entry in WalkDir::new(top).into_iter().filter_entry(is_kept) {
            let entry = entry?;
            let place = PathBuf::from_iter(place.iter().chain(entry.path().strip_prefix(top)?));
            let (from, to, kind) = (entry.path(), self.package.join(&place), entry.file_type());
            let target = from.canonicalize().ok().filter(|_| kind.is_symlink());
            if let Some(outside) = target.as_ref().filter(|it| !it.starts_with(top)) {
                // What lies outside would be missing elsewhere, so it takes the link's place.
                self.copy_at_depth(outside, &place, depth + 1)?;
            } else if self.copied.insert(place) {
                fs_err::create_dir_all(if kind.is_dir() {
                    &to
                } else {
                    to.parent().unwrap_or(&to)
                })?;
                if let Some(inside) = target {
                    let way = relative(&inside, from.parent().unwrap_or(top));
                    fs_err::os::unix::fs::symlink(Path::new(".").join(way), to)?;
                } else if kind.is_file() {
                    self.bytes += entry.metadata()?.len();
                    ensure!(
                        self.bytes <= MAX_BYTES,
                        "with {}, the package would exceed its limit of {} MiB; name a release or a repository as the source",
                        from.display(),
                        MAX_BYTES >> 20
                    );
                    fs_err::copy(from, to)?;
                }
            }
        }
        Ok(())
    }
}

/// A package is made to be published.
fn holds_secrets(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_secret = [
        ".env", ".envrc", ".netrc", ".pypirc", ".npmrc", ".ssh", ".aws",
    ]
    .contains(&&*name)
        || name.starts_with(".env.");
    if is_secret {
        tracing::warn!(
            "leaving out {}, which may hold secrets; add it with --with if the tests need it",
            entry.path().display()
        );
    }
    is_secret
}
