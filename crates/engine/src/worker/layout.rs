//! Chooses the mounts of a view: which folders tests can write to, and what those hold.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use regraft_sandbox::folders::{coverable, holds_a_mount, is_writable, mount_points, sockets};
use regraft_sandbox::{Mount, Source};

use crate::project::PreparedProject;
use crate::project::environment::PLACES;
use crate::project::snapshot::copy_entry;

/// Where a view shows the worker's own folder. The agent's `probes.py` knows it too.
pub(super) const OWN_FOLDER: &str = "/tmp/.regraft";
const TEMPORARY: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];
/// Each costs time at every start, so further folders are shown read-only.
const MOST_OVERLAYS: usize = 64;
/// The largest file that is copied into a folder which cannot have an overlay.
const MOST_COPIED: u64 = 256 << 10;

struct Layout<'a> {
    mounts: Vec<Mount>,
    /// Those of the machine.
    mount_points: Vec<PathBuf>,
    /// Where to make folders.
    spare: &'a Path,
}

/// The mounts in order. `own` becomes the worker's own folder, and others may be made in `spare`.
pub(super) fn mounts(
    project: &PreparedProject,
    writable: &BTreeSet<PathBuf>,
    own: &Path,
    spare: &Path,
) -> io::Result<Vec<Mount>> {
    let root = &project.root;
    let mut layout = Layout {
        mounts: Vec::new(),
        mount_points: mount_points(),
        spare,
    };
    layout.add(root, Source::Overlay(project.snapshot.path().into()));
    layout.add(OWN_FOLDER, Source::Writable(own.into()));
    let named = PLACES
        .iter()
        .filter_map(std::env::var_os)
        .map(PathBuf::from);
    let places = TEMPORARY.iter().map(PathBuf::from).chain(named);
    let mut places = BTreeSet::from_iter(places.filter_map(|it| it.canonicalize().ok()));
    places.extend(neighbourhood(root).and_then(coverable));
    let usual = places.clone();
    let is_usual = |place: &PathBuf| usual.contains(place);
    places.extend(writable.iter().cloned());
    places.retain(|it| it.parent().is_some() && !it.starts_with(root) && is_writable(it));
    let (further, usual): (Vec<_>, Vec<_>) = places
        .into_iter()
        .partition(|it| writable.contains(it) && !is_usual(it));
    let unpinned = project.snapshot.unpinned().map(|it| root.join(it));
    // Overlays are given out in this order, and an outer one serves the usual folders in it.
    for place in usual.into_iter().chain(unpinned).chain(further) {
        if place.starts_with(root) || writable.contains(&place) || !layout.is_overlaid(&place) {
            layout.cover(&place)?;
        }
    }
    // A socket that is seen through an overlay refuses connections.
    for socket in sockets() {
        if layout.is_overlaid(&socket) {
            layout.add(socket, Source::ReadOnly);
        }
    }
    for path in project.concealed() {
        layout.conceal(path)?;
    }
    layout.mounts.sort_by(|one, other| one.at.cmp(&other.at));
    Ok(layout.mounts)
}

impl Layout<'_> {
    fn add(&mut self, at: impl Into<PathBuf>, source: Source) {
        let at = at.into();
        if !self.mounts.iter().any(|it| it.at == at) {
            self.mounts.push(Mount { at, source });
        }
    }

    fn is_overlaid(&self, path: &Path) -> bool {
        let holders = self.mounts.iter().filter(|it| path.starts_with(&it.at));
        let nearest = holders.max_by_key(|it| it.at.as_os_str().len());
        nearest.is_some_and(|it| matches!(it.source, Source::Overlay(_)))
    }

    /// Shows what is at `path`, and keeps what is written there private if that can be done.
    fn cover(&mut self, path: &Path) -> io::Result<()> {
        let overlays = self
            .mounts
            .iter()
            .filter(|it| matches!(it.source, Source::Overlay(_)));
        if self.mounts.iter().any(|it| it.at == path) {
        } else if !path.is_dir() || !is_writable(path) {
            self.add(path, Source::ReadOnly);
        } else if holds_a_mount(path, &self.mount_points) {
            self.take_apart(path)?;
        } else if overlays.count() < MOST_OVERLAYS {
            self.add(path, Source::Overlay(path.into()));
        } else {
            self.add(path, Source::ReadOnly);
        }
        Ok(())
    }

    /// Shows an empty file or folder at `path`, in place of all that is there.
    fn conceal(&mut self, path: &Path) -> io::Result<()> {
        let is_covered =
            |it: &Mount| matches!(it.source, Source::Blank(_)) && path.starts_with(&it.at);
        if !path.exists() || self.mounts.iter().any(is_covered) {
            return Ok(());
        }
        self.mounts.retain(|it| !it.at.starts_with(path));
        let blank = self
            .spare
            .join(if path.is_dir() { "blank" } else { "blank.txt" });
        fs_err::create_dir_all(self.spare.join("blank"))?;
        fs_err::write(self.spare.join("blank.txt"), "")?;
        self.add(path, Source::Blank(blank));
        Ok(())
    }

    /// The kernel allows no overlay of a folder with mounts in it. So a folder of the worker's
    /// takes its place, and each of its entries is shown there, the most recently changed first.
    fn take_apart(&mut self, path: &Path) -> io::Result<()> {
        let folder = self.spare.join(self.mounts.len().to_string());
        fs_err::create_dir_all(&folder)?;
        self.add(path, Source::Writable(folder.clone()));
        let entries = path.read_dir().into_iter().flatten().flatten();
        let mut entries = Vec::from_iter(entries.filter_map(|it| Some((it.metadata().ok()?, it))));
        entries.sort_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
        for (metadata, entry) in entries {
            let (from, to) = (entry.path(), folder.join(entry.file_name()));
            if metadata.is_dir() {
                fs_err::create_dir(to)?;
            } else if metadata.len() <= MOST_COPIED && copy_entry(&from, &to).is_ok() {
                continue;
            } else {
                fs_err::write(to, "")?;
            }
            self.cover(&from)?;
        }
        Ok(())
    }
}

/// The repository that a project is a part of, or else the folder that holds it.
pub(super) fn neighbourhood(root: &Path) -> Option<&Path> {
    let repository = root.ancestors().skip(1).find(|it| it.join(".git").exists());
    repository
        .or(root.parent())
        .filter(|it| it.parent().is_some())
}
