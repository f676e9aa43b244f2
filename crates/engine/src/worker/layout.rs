//! Chooses the mounts of a view: which folders tests can write to, and what those hold.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};
use std::ffi::{CString, OsStr};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::environment::PLACES;
use super::template::copy_entry;
use crate::machine::sandbox::{Mount, Source};
use crate::machine::scratch::is_scratch;
use crate::prepared::PreparedProject;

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
    bench: &PreparedProject,
    writable: &BTreeSet<PathBuf>,
    own: &Path,
    spare: &Path,
) -> io::Result<Vec<Mount>> {
    let root = &bench.project.root;
    let mut layout = Layout {
        mounts: Vec::new(),
        mount_points: mount_points(),
        spare,
    };
    layout.add(root, Source::Overlay(bench.template.path().into()));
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
    let unpinned = bench.template.unpinned().map(|it| root.join(it));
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

/// The folder that would hold `path`, if the user can write there and an overlay can cover it.
pub(super) fn coverable(path: &Path) -> Option<PathBuf> {
    let folder = path
        .ancestors()
        .find(|it| it.is_dir())?
        .canonicalize()
        .ok()?;
    let is_special = ["/dev", "/proc", "/sys"]
        .iter()
        .any(|it| folder.starts_with(it));
    (!is_special && is_writable(&folder) && !holds_a_mount(&folder, &mount_points()))
        .then_some(folder)
}

/// The outermost folders of the machine in which the user can write, as far as a quick search finds
/// them. An overlay takes no write below a folder of another user's, so the search goes on in those.
pub(crate) fn all_writable() -> BTreeSet<PathBuf> {
    const DEPTH: usize = 4;
    const MOST_LOOKED_AT: usize = 4000;
    const PASSED_OVER: [&str; 5] = ["/dev", "/proc", "/sys", "/usr", "/etc"];
    // SAFETY: the call cannot fail.
    let (user, mount_points) = (unsafe { libc::geteuid() }, mount_points());
    let (mut found, mut queue) = (BTreeSet::new(), VecDeque::from([PathBuf::from("/")]));
    for _ in 0..MOST_LOOKED_AT {
        let Some(folder) = queue.pop_front() else {
            break;
        };
        let is_covered = is_writable(&folder) && !holds_a_mount(&folder, &mount_points);
        let is_own = user == 0 || folder.metadata().is_ok_and(|it| it.uid() == user);
        // Another mount may be a slow network's.
        let is_local = ["/", "/run", "/tmp", "/var"]
            .iter()
            .any(|it| folder == **it)
            || !mount_points.contains(&folder);
        if !(is_covered && is_own) && is_local && folder.iter().count() <= DEPTH {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let folders = entries
                .filter(|it| it.file_type().is_ok_and(|it| it.is_dir()))
                .map(|it| it.path());
            // Other runs' scratch folders come and go.
            queue.extend(
                folders
                    .filter(|it| !PASSED_OVER.iter().any(|other| it == *other) && !is_scratch(it)),
            );
        }
        found.extend(is_covered.then_some(folder));
    }
    found
}

fn holds_a_mount(folder: &Path, mount_points: &[PathBuf]) -> bool {
    (mount_points.iter()).any(|it| it != folder && it.starts_with(folder))
}

fn is_writable(path: &Path) -> bool {
    let path = CString::new(path.as_os_str().as_bytes()).unwrap_or_default();
    // SAFETY: the path is terminated.
    unsafe { libc::access(path.as_ptr(), libc::R_OK | libc::W_OK) == 0 }
}

/// One column of a table in `/proc`. The last takes the rest of its line.
fn column(table: &str, columns: usize, position: usize) -> Vec<Vec<u8>> {
    let table = std::fs::read(table).unwrap_or_default();
    let lines = table.split(|&byte| byte == b'\n');
    let cells = lines.filter_map(|line| line.splitn(columns, |&byte| byte == b' ').nth(position));
    cells.map(Vec::from).collect()
}

fn mount_points() -> Vec<PathBuf> {
    let escapes = [
        ("\\040", " "),
        ("\\011", "\t"),
        ("\\012", "\n"),
        ("\\134", "\\"),
    ];
    let points = column("/proc/self/mountinfo", 6, 4)
        .into_iter()
        .map(|point| {
            let point = String::from_utf8_lossy(&point).into_owned();
            escapes
                .iter()
                .fold(point, |point, (code, text)| point.replace(code, text))
        });
    points.map(PathBuf::from).collect()
}

/// Those at which the machine's services listen.
fn sockets() -> BTreeSet<PathBuf> {
    let lines = column("/proc/net/unix", 1, 0);
    let paths = lines
        .iter()
        .filter_map(|line| Some(&line[line.iter().position(|&it| it == b'/')?..]));
    let paths = BTreeSet::from_iter(paths).into_iter();
    let paths = paths.filter_map(|path| Path::new(OsStr::from_bytes(path)).canonicalize().ok());
    (paths.filter(|path| path.metadata().is_ok_and(|it| it.file_type().is_socket()))).collect()
}
