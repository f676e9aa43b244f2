//! The system calls that make a view's mounts.
//!
//! They run in a forked copy of a threaded process, so all strings are made beforehand.

use std::ffi::{CStr, CString};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::ptr::null;

use libc::{AT_FDCWD, c_char, c_int, c_long, c_uint};

use super::linux::{c_path, mount};
use super::reaper::check;
use super::{Mount, Source, Storage};

// From <linux/mount.h>.
const FSCONFIG_SET_FLAG: c_uint = 0;
const FSCONFIG_SET_STRING: c_uint = 1;
const FSCONFIG_CMD_CREATE: c_uint = 6;
/// For both `fsopen` and `fsmount`.
const CLOSE_ON_EXEC: c_uint = 1;
const OPEN_TREE_CLONE: c_uint = 1;
const MOVE_MOUNT_F_EMPTY_PATH: c_uint = 4;
const MOUNT_ATTR_RDONLY: u64 = 1;

enum MountKind {
    Overlay {
        /// A link to the lower folder, an upper folder and a work folder. They have short relative
        /// names, since commas and colons in a path would be read as separators.
        names: [CString; 3],
        mode: libc::mode_t,
    },
    Writable,
    ReadOnly,
}

struct Pending {
    kind: MountKind,
    source: CString,
    at: CString,
    is_needed: bool,
    /// The mount, between being made and being attached.
    detached: Option<RawFd>,
}

pub(super) struct Mounter {
    layers: CString,
    storage: Storage,
    pending: Vec<Pending>,
    position: usize,
}

impl Mounter {
    pub(super) fn new(layers: &Path, storage: Storage, mounts: &[Mount]) -> io::Result<Self> {
        let prepare = |(number, mount): (usize, &Mount)| {
            let name = |part| c_path(format!("{number}.{part}"));
            let (source, kind) = match &mount.source {
                Source::Overlay(lower) => {
                    let names = [name("lower")?, name("upper")?, name("work")?];
                    let mode = mount.at.metadata().map_or(0o755, |it| it.mode() & 0o7777);
                    (lower, MountKind::Overlay { names, mode })
                }
                Source::Writable(folder) => (folder, MountKind::Writable),
                Source::ReadOnly => (&mount.at, MountKind::ReadOnly),
                Source::Blank(empty) => (empty, MountKind::ReadOnly),
            };
            Ok(Pending {
                kind,
                source: c_path(source)?,
                at: c_path(&mount.at)?,
                is_needed: *source != mount.at,
                detached: None,
            })
        };
        Ok(Self {
            layers: c_path(layers)?,
            storage,
            pending: mounts
                .iter()
                .enumerate()
                .map(prepare)
                .collect::<io::Result<_>>()?,
            position: usize::MAX,
        })
    }

    /// The mount at which [`Self::mount_all`] failed.
    pub(super) fn position(&self) -> usize {
        self.position
    }

    /// All mounts are made before any is attached, since one may cover another's source. One that
    /// shows the user's own file may fail, as that file may just have gone; and where an overlay of
    /// it fails, it is shown read-only.
    pub(super) fn mount_all(&mut self) -> io::Result<()> {
        mount(c"none", c"/", libc::MS_REC | libc::MS_PRIVATE)?;
        if self.storage == Storage::Memory {
            mount(c"tmpfs", &self.layers, 0)?;
        }
        // SAFETY: the path is terminated.
        check(unsafe { libc::chdir(self.layers.as_ptr()) })?;
        self.each(|mount| {
            mount.detached = match &mount.kind {
                MountKind::Overlay { names, mode } => Some(overlay(&mount.source, names, *mode)?),
                MountKind::Writable => Some(clone_tree(&mount.source)?),
                MountKind::ReadOnly => None,
            };
            Ok(())
        })?;
        make_all_read_only()?;
        self.each(|mount| {
            mount.detached = Some(
                mount
                    .detached
                    .map_or_else(|| clone_tree(&mount.source), Ok)?,
            );
            Ok(())
        })?;
        self.each(|mount| mount.detached.map_or(Ok(()), |it| attach(it, mount)))
    }

    fn each(&mut self, work: impl Fn(&mut Pending) -> io::Result<()>) -> io::Result<()> {
        for (position, mount) in self.pending.iter_mut().enumerate() {
            if let Err(error) = work(mount)
                && mount.is_needed
            {
                self.position = position;
                return Err(error);
            }
        }
        Ok(())
    }
}

fn check_call(result: c_long) -> io::Result<c_int> {
    check(result as c_int)
}

fn overlay(source: &CStr, names: &[CString; 3], mode: libc::mode_t) -> io::Result<RawFd> {
    let [lower, upper, work] = names.each_ref().map(|name| name.as_ptr());
    // SAFETY: the strings are terminated.
    unsafe {
        check(libc::mkdir(upper, 0o700))?;
        check(libc::mkdir(work, 0o700))?;
        check(libc::chmod(upper, mode | 0o700))?;
        check(libc::symlink(source.as_ptr(), lower))?;
        let context = check_call(libc::syscall(libc::SYS_fsopen, c"overlay".as_ptr(), 0))?;
        let set = |action: c_uint, key: *const c_char, value: *const c_char| {
            check_call(libc::syscall(
                libc::SYS_fsconfig,
                context,
                action,
                key,
                value,
                0,
            ))
        };
        set(FSCONFIG_SET_STRING, c"lowerdir".as_ptr(), lower)?;
        set(FSCONFIG_SET_STRING, c"upperdir".as_ptr(), upper)?;
        set(FSCONFIG_SET_STRING, c"workdir".as_ptr(), work)?;
        set(FSCONFIG_SET_FLAG, c"userxattr".as_ptr(), null())?;
        // Otherwise the end of each view would flush the whole disk.
        set(FSCONFIG_SET_FLAG, c"volatile".as_ptr(), null())?;
        set(FSCONFIG_CMD_CREATE, null(), null())?;
        check_call(libc::syscall(libc::SYS_fsmount, context, 0, 0))
    }
}

/// The folder of this process's POSIX message queues, mounted nowhere.
pub(super) fn message_queues() -> io::Result<RawFd> {
    // SAFETY: the string is terminated, and the command reads neither key nor value.
    unsafe {
        let context = check_call(libc::syscall(
            libc::SYS_fsopen,
            c"mqueue".as_ptr(),
            CLOSE_ON_EXEC,
        ))?;
        let nothing = null::<c_char>();
        check_call(libc::syscall(
            libc::SYS_fsconfig,
            context,
            FSCONFIG_CMD_CREATE,
            nothing,
            nothing,
            0,
        ))?;
        check_call(libc::syscall(libc::SYS_fsmount, context, CLOSE_ON_EXEC, 0))
    }
}

fn clone_tree(path: &CStr) -> io::Result<RawFd> {
    let flags = OPEN_TREE_CLONE | libc::AT_RECURSIVE as c_uint;
    // SAFETY: the path is terminated.
    check_call(unsafe { libc::syscall(libc::SYS_open_tree, AT_FDCWD, path.as_ptr(), flags) })
}

fn make_all_read_only() -> io::Result<()> {
    // A `struct mount_attr`: what to set, what to clear, a propagation and a user namespace.
    let change = [MOUNT_ATTR_RDONLY, 0, 0, 0];
    // SAFETY: the path is terminated, and the size is the structure's own.
    check_call(unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            AT_FDCWD,
            c"/".as_ptr(),
            libc::AT_RECURSIVE,
            change.as_ptr(),
            size_of_val(&change),
        )
    })
    .map(drop)
}

fn attach(detached: RawFd, mount: &Pending) -> io::Result<()> {
    let (none, at) = (c"".as_ptr(), mount.at.as_ptr());
    // SAFETY: the strings are terminated.
    unsafe {
        if mount.is_needed {
            // If it is missing, it lies in an overlay that is attached already.
            libc::mkdir(at, 0o755);
        }
        let flags = MOVE_MOUNT_F_EMPTY_PATH;
        check_call(libc::syscall(
            libc::SYS_move_mount,
            detached,
            none,
            AT_FDCWD,
            at,
            flags,
        ))
        .map(drop)
    }
}
