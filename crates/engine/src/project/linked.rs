//! What lies behind a link that leaves the project, such as a folder of test data.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use regraft_subject::folders::{belongs_to_a_tool, is_cache};
use walkdir::{DirEntry, WalkDir};

/// A link may lead to a whole disk. Files beyond the bytes count by their size alone.
const MOST_ENTRIES: usize = 100_000;
const MOST_BYTES: u64 = 1 << 30;

/// A hash of the files at `link`, but for tools' own and those in `skipped`. None unless it is a
/// link that leaves `root`. `root` and `skipped` are canonical.
pub(super) fn hash_behind(
    link: &Path,
    root: &Path,
    skipped: &HashSet<PathBuf>,
) -> Option<blake3::Hash> {
    let target = link.is_symlink().then(|| link.canonicalize().ok())??;
    if target.starts_with(root) {
        return None;
    }
    let counts = |entry: &DirEntry| {
        let path = entry.path();
        let is_a_tools = belongs_to_a_tool(entry) || is_cache(entry);
        !is_a_tools && path != root && !skipped.contains(path)
    };
    let walk = WalkDir::new(&target).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(counts).take(MOST_ENTRIES);
    let (mut hasher, mut bytes) = (blake3::Hasher::new(), 0_u64);
    for file in entries.flatten().filter(|it| it.file_type().is_file()) {
        let size = file.metadata().map_or(0, |it| it.len());
        let name = file.path().strip_prefix(&target).unwrap_or(file.path());
        hasher.update(name.as_os_str().as_bytes()).update(b"\0");
        hasher.update(&size.to_le_bytes());
        if size <= MOST_BYTES - bytes {
            bytes += size;
            // What cannot be read here, the tests cannot read either.
            let _ = File::open(file.path()).and_then(|it| hasher.update_reader(it.take(size)));
        }
    }
    Some(hasher.finalize())
}
