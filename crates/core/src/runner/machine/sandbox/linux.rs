//! Namespaces and Landlock, neither of which needs privileges.

use std::ffi::{CStr, CString};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null;

use landlock::{
    ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use super::keeper::{check, continue_in_child};

/// Devices that tests write to in the ordinary course of things.
const DEVICES: [&str; 6] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/tty",
    "/dev/ptmx",
    "/dev/pts",
];

/// What a child needs to enter its own user, PID, mount and IPC namespaces.
pub(super) struct Namespaces {
    user_map: String,
    group_map: String,
    shared_memory: Option<CString>,
}

impl Namespaces {
    pub(super) fn new(folder: &Path) -> Self {
        // SAFETY: these calls cannot fail.
        let (user, group) = unsafe { (libc::geteuid(), libc::getegid()) };
        let shared_memory = CString::new(folder.join("shm").as_os_str().as_bytes()).ok();
        Self {
            user_map: format!("{user} {user} 1"),
            group_map: format!("{group} {group} 1"),
            // Covering /dev/shm would hide a folder that lies in it.
            shared_memory: shared_memory.filter(|_| !folder.starts_with("/dev/shm")),
        }
    }

    /// Returns as the first process of the new PID namespace. Does not allocate.
    pub(super) fn enter(&self) -> io::Result<()> {
        let all = libc::CLONE_NEWUSER | libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::CLONE_NEWIPC;
        // SAFETY: the call takes no pointer.
        check(unsafe { libc::unshare(all) })?;
        write(c"/proc/self/setgroups", "deny")?;
        write(c"/proc/self/uid_map", &self.user_map)?;
        write(c"/proc/self/gid_map", &self.group_map)?;
        continue_in_child()?;
        mount(c"none", c"/", libc::MS_REC | libc::MS_PRIVATE)?;
        // Tests look their own processes up by id, which the outer /proc would get wrong.
        let plain = libc::MS_NOSUID | libc::MS_NODEV | libc::MS_NOEXEC;
        mount(c"proc", c"/proc", plain)?;
        if let Some(folder) = &self.shared_memory {
            // Where there is no /dev/shm, there is nothing to cover.
            let _ = mount(folder, c"/dev/shm", libc::MS_BIND);
        }
        Ok(())
    }
}

fn mount(source: &CStr, target: &CStr, flags: libc::c_ulong) -> io::Result<()> {
    let kind = source.as_ptr();
    // SAFETY: the strings are terminated. Only a new mount reads its kind.
    check(unsafe { libc::mount(source.as_ptr(), target.as_ptr(), kind, flags, null()) }).map(drop)
}

fn write(path: &CStr, text: &str) -> io::Result<()> {
    // SAFETY: the path is terminated, and the length is the text's own.
    unsafe {
        let file = check(libc::open(path.as_ptr(), libc::O_WRONLY))?;
        let written = check(libc::write(file, text.as_ptr().cast(), text.len()) as libc::c_int);
        libc::close(file);
        written.map(drop)
    }
}

/// Rules that allow writing only in one folder, and signals only among the confined.
pub(super) struct WriteRules(OwnedFd);

impl WriteRules {
    /// None where the kernel lacks Landlock, or has only its first version, which forbids moving
    /// a file between folders and so would fail innocent tests.
    pub(super) fn new(folder: &Path, own_shared_memory: bool) -> Option<Self> {
        const VERSION_QUERY: u32 = 1;
        // SAFETY: with this flag the call reads no memory.
        let version =
            unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, VERSION_QUERY) };
        if version < 2 {
            return None;
        }
        let writing = AccessFs::from_write(ABI::V3);
        let shared = !own_shared_memory || folder.starts_with("/dev/shm");
        // Mounted on /dev/shm, it no longer lies beneath the folder, and needs a rule of its own.
        let mounted = folder.join("shm");
        let writable = (DEVICES.iter().map(Path::new))
            .chain([folder, &mounted])
            .chain(shared.then_some(Path::new("/dev/shm")));
        let rules = Ruleset::default()
            .handle_access(writing)
            .and_then(|rules| rules.scope(Scope::Signal))
            .and_then(Ruleset::create)
            .and_then(|rules| rules.add_rules(path_beneath_rules(writable, writing)))
            .ok()?;
        Option::<OwnedFd>::from(rules).map(Self)
    }

    /// Confines this process and its descendants. Does not allocate.
    pub(super) fn enforce(&self) -> io::Result<()> {
        // SAFETY: neither call takes a pointer.
        unsafe {
            check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
            let result = libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0);
            check(result as libc::c_int).map(drop)
        }
    }
}
