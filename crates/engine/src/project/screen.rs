//! What an outside program must not read.
//!
//! A path is hidden if the nearest of its ancestors that is listed at all is listed as hidden. So a
//! virtual environment can be shown inside a cache that is not.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use regraft_sandbox::{Mount, Source};

/// Canonical paths that exist.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Screen {
    pub hidden: BTreeSet<PathBuf>,
    pub shown: BTreeSet<PathBuf>,
}

impl Screen {
    pub(crate) fn is_hidden(&self, path: &Path) -> bool {
        let is_listed = |it: &&Path| self.hidden.contains(*it) || self.shown.contains(*it);
        (path.ancestors().find(is_listed)).is_some_and(|it| self.hidden.contains(it))
    }

    /// Changes a view's mounts so that each hidden path is empty, or is left out if it `is_removed`
    /// in another way. The stand-ins are made in `spare`.
    pub(crate) fn cover(
        &self,
        mounts: &mut Vec<Mount>,
        is_removed: impl Fn(&Path) -> bool,
        spare: &Path,
    ) -> io::Result<()> {
        mounts.retain(|it| !self.is_hidden(&it.at));
        let is_in_hidden = |path: &Path| path.parent().is_some_and(|it| self.is_hidden(it));
        let make = |like: &Path, at: &Path| {
            fs_err::create_dir_all(at.parent().unwrap_or(at))?;
            match like.is_dir() {
                true => fs_err::create_dir_all(at),
                false => fs_err::write(at, ""),
            }
        };
        let outermost = (self.hidden.iter()).filter(|it| !is_in_hidden(it) && !is_removed(it));
        for (number, at) in outermost.enumerate() {
            let stand_in = spare.join(format!("hidden-{number}"));
            make(at, &stand_in)?;
            let inside = self.shown.iter().filter(|it| is_in_hidden(it));
            for shown in inside.filter(|it| !self.is_hidden(it)) {
                let Ok(rest) = shown.strip_prefix(at) else {
                    continue;
                };
                make(shown, &stand_in.join(rest))?;
                if !mounts.iter().any(|it| it.at == *shown) {
                    let (at, source) = (shown.clone(), Source::ReadOnly);
                    mounts.push(Mount { at, source });
                }
            }
            let (at, source) = (at.clone(), Source::Blank(stand_in));
            mounts.push(Mount { at, source });
        }
        mounts.sort_by(|one, other| one.at.cmp(&other.at));
        Ok(())
    }

    /// The files and folders that together hold all but what is hidden.
    pub(crate) fn readable(&self) -> Vec<PathBuf> {
        let mut readable = Vec::new();
        let mut unseen = Vec::from_iter(self.shown.iter().cloned().chain(["/".into()]));
        while let Some(path) = unseen.pop() {
            if self.is_hidden(&path) || path.is_symlink() {
            } else if self
                .hidden
                .range(path.clone()..)
                .next()
                .is_some_and(|it| it.starts_with(&path))
            {
                let entries = path.read_dir().into_iter().flatten().flatten();
                unseen.extend(entries.map(|it| it.path()));
            } else {
                readable.push(path);
            }
        }
        readable
    }
}
