//! How much scratch space there is, and how much of it the workers hold.

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::limits::MIB;

/// With less than this free, any failure of a test may be the disk's doing.
pub const LEAST_FREE: u64 = 16 * MIB;
const MOST_HELD: u64 = 2048 * MIB;
/// The smallest space that a file takes.
pub const BLOCK: u64 = 4096;

/// Once the workers hold more than the bound, no more run at once than there are jobs, and those
/// that finish are not kept.
#[derive(Debug)]
pub struct Room {
    held: AtomicU64,
    bound: u64,
}

impl Room {
    pub fn new(free: u64) -> Self {
        Self {
            held: AtomicU64::new(0),
            bound: MOST_HELD.min(free / 4),
        }
    }

    pub fn is_full(&self) -> bool {
        self.held.load(Ordering::Relaxed) > self.bound
    }
}

/// One worker's part of the room, which is given back when dropped.
#[derive(Debug)]
pub struct Share {
    room: Arc<Room>,
    bytes: AtomicU64,
}

impl Share {
    pub fn new(room: &Arc<Room>) -> Self {
        let (room, bytes) = (Arc::clone(room), AtomicU64::new(0));
        Self { room, bytes }
    }

    pub fn set(&self, bytes: u64) {
        let before = self.bytes.swap(bytes, Ordering::Relaxed);
        (self.room.held).fetch_add(bytes.wrapping_sub(before), Ordering::Relaxed);
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.set(0);
    }
}

/// What could still be written to the file system that holds `path`, in files of one block at
/// least. Unbounded if the system does not say.
#[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
pub(crate) fn free_bytes(path: &Path) -> u64 {
    let path = CString::new(path.as_os_str().as_bytes()).unwrap_or_default();
    // SAFETY: the path is terminated, and the status is a live value of plain numbers.
    let mut status: libc::statvfs = unsafe { std::mem::zeroed() };
    if unsafe { libc::statvfs(path.as_ptr(), &mut status) } != 0 || status.f_blocks == 0 {
        return u64::MAX;
    }
    let bytes = (status.f_bavail as u64).saturating_mul(status.f_frsize as u64);
    match status.f_files > 0 && (status.f_favail as u64) < LEAST_FREE / BLOCK {
        true => bytes.min(status.f_favail as u64 * BLOCK),
        false => bytes,
    }
}
