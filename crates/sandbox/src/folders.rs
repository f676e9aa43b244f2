//! What a view needs to know of the machine's folders: its mounts, its sockets, and where the user
//! can write.

use std::collections::{BTreeSet, VecDeque};
use std::ffi::{CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::scratch::is_scratch;

/// The folder that would hold `path`, if the user can write there and an overlay can cover it.
pub fn coverable(path: &Path) -> Option<PathBuf> {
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
pub fn all_writable() -> BTreeSet<PathBuf> {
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

pub fn holds_a_mount(folder: &Path, mount_points: &[PathBuf]) -> bool {
    (mount_points.iter()).any(|it| it != folder && it.starts_with(folder))
}

pub fn is_writable(path: &Path) -> bool {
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

pub fn mount_points() -> Vec<PathBuf> {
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
pub fn sockets() -> BTreeSet<PathBuf> {
    let lines = column("/proc/net/unix", 1, 0);
    let paths = lines
        .iter()
        .filter_map(|line| Some(&line[line.iter().position(|&it| it == b'/')?..]));
    let paths = BTreeSet::from_iter(paths).into_iter();
    let paths = paths.filter_map(|path| Path::new(OsStr::from_bytes(path)).canonicalize().ok());
    (paths.filter(|path| path.metadata().is_ok_and(|it| it.file_type().is_socket()))).collect()
}
