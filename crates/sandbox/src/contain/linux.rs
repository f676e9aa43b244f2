//! Namespaces and Landlock, neither of which needs privileges.

use std::ffi::{CStr, CString};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::null;

use landlock::{
    ABI, AccessFs, BitFlags, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use super::reaper::{check, continue_in_child};

/// Devices that tests write to in the ordinary course of things.
const DEVICES: [&str; 6] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/tty",
    "/dev/ptmx",
    "/dev/pts",
];

/// What a child needs to enter its own PID, mount and IPC namespaces.
pub(super) struct Namespaces {
    /// For a user namespace, if the child turns out to need one.
    maps: [String; 2],
    shared_memory: Option<CString>,
    /// Root could otherwise change the modes of the whole machine's `/proc`.
    proc_flags: libc::c_ulong,
}

impl Namespaces {
    /// For a command whose `folder` is to serve as its `/dev/shm` too, or else for one in a view.
    pub(super) fn new(folder: Option<&Path>) -> Self {
        // SAFETY: these calls cannot fail.
        let ids = unsafe { [libc::geteuid(), libc::getegid()] };
        // Covering /dev/shm would hide a folder that lies in it.
        let shared_memory = folder.filter(|it| !it.starts_with("/dev/shm"));
        Self {
            maps: ids.map(|id| format!("{id} {id} 1")),
            shared_memory: shared_memory.and_then(|it| c_path(it.join("shm")).ok()),
            proc_flags: if folder.is_none() { libc::MS_RDONLY } else { 0 },
        }
    }

    /// Returns as the first process of the new PID namespace. Does not allocate.
    pub(super) fn enter(&self) -> io::Result<()> {
        let all = libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::CLONE_NEWIPC;
        // SAFETY: the calls take no pointer.
        if unsafe { libc::unshare(all) } != 0 {
            check(unsafe { libc::unshare(all | libc::CLONE_NEWUSER) })?;
            write(c"/proc/self/setgroups", "deny")?;
            write(c"/proc/self/uid_map", &self.maps[0])?;
            write(c"/proc/self/gid_map", &self.maps[1])?;
        }
        continue_in_child()?;
        mount(c"none", c"/", libc::MS_REC | libc::MS_PRIVATE)?;
        // Tests look their own processes up by id, which the outer /proc would get wrong.
        let plain = libc::MS_NOSUID | libc::MS_NODEV | libc::MS_NOEXEC;
        mount(c"proc", c"/proc", plain | self.proc_flags)?;
        if let Some(folder) = &self.shared_memory {
            // Where there is no /dev/shm, there is nothing to cover.
            let _ = mount(folder, c"/dev/shm", libc::MS_BIND);
        }
        Ok(())
    }
}

pub(super) fn c_path(path: impl AsRef<Path>) -> io::Result<CString> {
    Ok(CString::new(path.as_ref().as_os_str().as_bytes())?)
}

pub(super) fn mount(source: &CStr, target: &CStr, flags: libc::c_ulong) -> io::Result<()> {
    let kind = source.as_ptr();
    // SAFETY: the strings are terminated. Only a new mount reads its kind.
    check(unsafe { libc::mount(source.as_ptr(), target.as_ptr(), kind, flags, null()) }).map(drop)
}

pub(super) fn write(path: &CStr, text: &str) -> io::Result<()> {
    // SAFETY: the path is terminated, and the length is the text's own.
    unsafe {
        let file = check(libc::open(path.as_ptr(), libc::O_WRONLY))?;
        let written = check(libc::write(file, text.as_ptr().cast(), text.len()) as libc::c_int);
        libc::close(file);
        written.map(drop)
    }
}

/// Rules that allow writing, and perhaps reading, only in some places, and signals only among the
/// confined.
pub(super) struct FileRules {
    rules: OwnedFd,
    limits_reading: bool,
}

impl FileRules {
    /// Fails where the kernel lacks Landlock, or has only its first version, which forbids moving
    /// a file between folders and so would fail innocent tests.
    pub(super) fn new(folders: &[PathBuf], readable: Option<&[PathBuf]>) -> io::Result<Self> {
        const VERSION_QUERY: u32 = 1;
        // SAFETY: with this flag the call reads no memory.
        let version =
            unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, VERSION_QUERY) };
        let writing = AccessFs::from_write(ABI::V3);
        let writable = (DEVICES.iter().map(Path::new)).chain(folders.iter().map(PathBuf::as_path));
        let reading = BitFlags::from_iter(readable.map(|_| AccessFs::ReadFile));
        let readable = path_beneath_rules(readable.unwrap_or_default(), AccessFs::ReadFile);
        let rules = Ruleset::default()
            .handle_access(writing | reading)
            .and_then(|rules| rules.scope(Scope::Signal))
            .and_then(Ruleset::create)
            .and_then(|rules| rules.add_rules(path_beneath_rules(writable, writing | reading)))
            .and_then(|rules| rules.add_rules(readable))
            .map_err(io::Error::other)?;
        let rules = Option::<OwnedFd>::from(rules).filter(|_| version >= 2);
        Ok(Self {
            rules: rules.ok_or_else(|| io::Error::other("Landlock is not available"))?,
            limits_reading: !reading.is_empty(),
        })
    }

    /// Confines this process and its descendants, which may write to the message `queues` in a
    /// folder of their own. Does not allocate.
    pub(super) fn enforce(&self, queues: Option<RawFd>) -> io::Result<()> {
        // What the namespaces hold did not exist when the rules were made.
        if self.limits_reading {
            // SAFETY: the path is terminated.
            let folder = unsafe { libc::open(c"/proc".as_ptr(), libc::O_PATH | libc::O_CLOEXEC) };
            self.allow(AccessFs::ReadFile.into(), folder);
        }
        if let Some(queues) = queues {
            let reading = BitFlags::from_iter(self.limits_reading.then_some(AccessFs::ReadFile));
            self.allow(reading | AccessFs::WriteFile, queues);
        }
        // SAFETY: the calls take no pointer.
        unsafe {
            check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
            let result = libc::syscall(libc::SYS_landlock_restrict_self, self.rules.as_raw_fd(), 0);
            check(result as libc::c_int).map(drop)
        }
    }

    fn allow(&self, access: BitFlags<AccessFs>, folder: RawFd) {
        /// A `struct landlock_path_beneath_attr`.
        #[repr(C, packed)]
        struct Beneath(u64, libc::c_int);
        const PATH_BENEATH: u32 = 1;
        let (rules, rule) = (self.rules.as_raw_fd(), Beneath(access.bits(), folder));
        // SAFETY: the rule is a live value.
        unsafe {
            libc::syscall(
                libc::SYS_landlock_add_rule,
                rules,
                PATH_BENEATH,
                &raw const rule,
                0,
            )
        };
    }
}
