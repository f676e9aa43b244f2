//! Keeps a command that has no view from changing modes, owners and times outside its folder.
//!
//! Landlock does not cover these calls. So a seccomp filter holds each of them until a thread of
//! the harness has looked at its path. A second thread of the command could change the path
//! meanwhile, which is an attack and not an accident.
//!
//! The same thread can note where a command tries to write, since Landlock refuses in silence.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use libc::{c_int, c_long, seccomp_notif, sock_filter};

use super::reaper::check;

/// The same on every architecture, and not in `libc` for all.
const FCHMODAT2: c_long = 452;
/// Files are dated by a coarser clock than the harness reads.
const TICK: Duration = Duration::from_millis(10);

/// How a call names its file.
#[derive(Clone, Copy)]
enum Naming {
    Descriptor,
    Path,
    /// A path whose last link is not followed.
    Link,
    /// A folder's descriptor and a path, with the position of the flags if there are any.
    At(Option<usize>),
}

const CALLS: &[(c_long, Naming)] = &[
    (libc::SYS_fchmod, Naming::Descriptor),
    (libc::SYS_fchown, Naming::Descriptor),
    (libc::SYS_fsetxattr, Naming::Descriptor),
    (libc::SYS_setxattr, Naming::Path),
    (libc::SYS_lsetxattr, Naming::Link),
    (libc::SYS_fchmodat, Naming::At(None)),
    (FCHMODAT2, Naming::At(Some(3))),
    (libc::SYS_fchownat, Naming::At(Some(4))),
    (libc::SYS_utimensat, Naming::At(Some(3))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chown, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_lchown, Naming::Link),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utime, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utimes, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_futimesat, Naming::At(None)),
];

/// The calls that Landlock may refuse, each with the position of its flags if it can also read.
const WRITES: &[(c_long, Naming, Option<usize>)] = &[
    (libc::SYS_openat, Naming::At(None), Some(2)),
    (libc::SYS_mkdirat, Naming::At(None), None),
    (libc::SYS_unlinkat, Naming::At(None), None),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Naming::Path, Some(1)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, Naming::Link, None),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, Naming::Link, None),
];
/// Parts of the paths at which tools keep what they can do without.
const DISPENSABLE: [&str; 4] = ["/__pycache__", "/.git/", "/hsperfdata_", "/node_modules/"];

/// The command's half of the guard.
pub(super) struct Filter {
    program: Vec<sock_filter>,
    socket: UnixStream,
}

/// The harness's half.
pub(super) struct Supervisor {
    socket: UnixStream,
    folders: Vec<PathBuf>,
    refused: Option<Arc<OnceLock<PathBuf>>>,
    /// Where the command may also change the files that are younger than itself.
    shared: PathBuf,
    started: SystemTime,
}

pub(super) fn guard(
    folders: Vec<PathBuf>,
    shared: &Path,
    refused: Option<Arc<OnceLock<PathBuf>>>,
) -> io::Result<(Filter, Supervisor)> {
    let writes = WRITES.iter().map(|it| it.0).filter(|_| refused.is_some());
    let calls = Vec::from_iter(CALLS.iter().map(|it| it.0).chain(writes));
    let instruction = |code: u32, k: u32, jt: usize| sock_filter {
        code: code as u16,
        jt: jt as u8,
        jf: 0,
        k,
    };
    let mut program = vec![instruction(
        libc::BPF_LD | libc::BPF_W | libc::BPF_ABS,
        0,
        0,
    )];
    program.extend(calls.iter().enumerate().map(|(position, &call)| {
        let if_equal = libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K;
        instruction(if_equal, call as u32, calls.len() - position)
    }));
    let ends = [libc::SECCOMP_RET_ALLOW, libc::SECCOMP_RET_USER_NOTIF];
    program.extend(ends.map(|end| instruction(libc::BPF_RET | libc::BPF_K, end, 0)));
    let (near, socket) = UnixStream::pair()?;
    let supervisor = Supervisor {
        socket: near,
        folders,
        refused,
        shared: shared.to_owned(),
        started: SystemTime::now() - TICK,
    };
    Ok((Filter { program, socket }, supervisor))
}

impl Filter {
    /// Holds for this process and its descendants. Does not allocate.
    pub(super) fn enforce(&self) -> io::Result<()> {
        let program = libc::sock_fprog {
            len: self.program.len() as u16,
            filter: self.program.as_ptr().cast_mut(),
        };
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: the pointers are to live values, and the message has room for one descriptor.
        unsafe {
            check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
            let mode = libc::SECCOMP_SET_MODE_FILTER;
            let listener = check(libc::syscall(libc::SYS_seccomp, mode, flags, &program) as c_int)?;
            with_message(|message, descriptor| {
                *descriptor = listener;
                check(libc::sendmsg(self.socket.as_raw_fd(), message, 0) as c_int).map(drop)
            })
        }
    }
}

/// Calls `work` with a message that carries one descriptor, and with that descriptor's place.
fn with_message<T>(work: impl FnOnce(*mut libc::msghdr, *mut RawFd) -> T) -> T {
    let (mut byte, mut control) = (0_u8, [0_u64; 4]);
    let mut data = libc::iovec {
        iov_base: (&raw mut byte).cast(),
        iov_len: 1,
    };
    // SAFETY: `control` is aligned for a header, and has room for it and a descriptor.
    unsafe {
        let mut message: libc::msghdr = zeroed();
        (message.msg_iov, message.msg_iovlen) = (&mut data, 1);
        message.msg_control = control.as_mut_ptr().cast();
        message.msg_controllen = libc::CMSG_SPACE(4) as _;
        let header = libc::CMSG_FIRSTHDR(&message);
        ((*header).cmsg_level, (*header).cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
        (*header).cmsg_len = libc::CMSG_LEN(4) as _;
        work(&mut message, libc::CMSG_DATA(header).cast())
    }
}

impl Supervisor {
    /// Answers the started command's calls, on a thread that ends when `end` can be read.
    pub(super) fn start(self, end: UnixStream) -> io::Result<()> {
        // SAFETY: the message has room for the one descriptor that was sent, which is new here.
        let listener = with_message(|message, descriptor| unsafe {
            let flags = libc::MSG_CMSG_CLOEXEC | libc::MSG_DONTWAIT;
            match check(libc::recvmsg(self.socket.as_raw_fd(), message, flags) as c_int)? {
                1 if (*message).msg_flags & libc::MSG_CTRUNC == 0 => {
                    Ok(OwnedFd::from_raw_fd(*descriptor))
                }
                _ => Err(io::Error::from_raw_os_error(libc::EMFILE)),
            }
        })?;
        let serve = move || self.serve(listener.as_raw_fd(), end.as_raw_fd());
        std::thread::Builder::new().spawn(serve).map(drop)
    }

    fn serve(&self, listener: RawFd, end: RawFd) {
        loop {
            let mut watched = [listener, end].map(|fd| libc::pollfd {
                fd,
                events: libc::POLLIN,
                revents: 0,
            });
            // SAFETY: the pointers are to live values of the types that the requests name.
            unsafe {
                if libc::poll(watched.as_mut_ptr(), 2, -1) < 0 {
                    continue;
                } else if watched[0].revents & libc::POLLIN == 0 {
                    return;
                }
                let mut call: seccomp_notif = zeroed();
                if libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) == 0 {
                    let mut answer: libc::seccomp_notif_resp = zeroed();
                    answer.id = call.id;
                    match self.allows(&call) {
                        Ok(true) => answer.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
                        Ok(false) => answer.error = -libc::EPERM,
                        Err(error) => answer.error = -error.raw_os_error().unwrap_or(libc::EPERM),
                    }
                    libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer);
                }
            }
        }
    }

    fn allows(&self, call: &seccomp_notif) -> io::Result<bool> {
        let number = c_long::from(call.data.nr);
        if let Some(&(_, naming, flags)) = WRITES.iter().find(|it| it.0 == number) {
            let writing = libc::O_WRONLY | libc::O_RDWR | libc::O_CREAT;
            if flags.is_none_or(|it| call.data.args[it] as c_int & writing != 0) {
                self.note_write(call, naming, flags.is_some());
            }
            return Ok(true);
        }
        let known = CALLS.iter().find(|it| it.0 == number);
        let (path, follows) = path_of(call, known.ok_or(io::ErrorKind::Unsupported)?.1)?;
        let file = if follows {
            path.canonicalize()?
        } else {
            in_real_folder(&path)?
        };
        let is_new = || {
            file.symlink_metadata()?
                .created()
                .map(|it| it >= self.started)
        };
        // A pipe or a socket has no path.
        Ok(!file.is_absolute()
            || self.holds(&file)
            || file.starts_with(&self.shared) && is_new().unwrap_or(false))
    }

    fn holds(&self, path: &Path) -> bool {
        self.folders.iter().any(|it| path.starts_with(it))
    }

    fn note_write(&self, call: &seccomp_notif, naming: Naming, follows: bool) {
        let Ok((path, _)) = path_of(call, naming) else {
            return;
        };
        let real = path.canonicalize().ok().filter(|_| follows);
        if let Some(file) = real.or_else(|| in_real_folder(&path).ok())
            && file.is_absolute()
            && !self.holds(&file)
            && !path.starts_with("/dev")
            && !["/dev", "/proc", "/sys"].iter().any(|it| file.starts_with(it))
            && !DISPENSABLE.iter().any(|it| file.to_string_lossy().contains(it))
            // Programs make sure of a folder by making it again.
            && !file.is_dir()
            && let Some(refused) = &self.refused
        {
            refused.get_or_init(|| file);
        }
    }
}

/// How the harness reaches the file that a call names, and whether the call follows a last link.
fn path_of(call: &seccomp_notif, naming: Naming) -> io::Result<(PathBuf, bool)> {
    let (args, process) = (call.data.args, PathBuf::from(format!("/proc/{}", call.pid)));
    let (base, address, follows) = match naming {
        Naming::Descriptor => (args[0] as c_int, 0, true),
        Naming::Path => (libc::AT_FDCWD, args[0], true),
        Naming::Link => (libc::AT_FDCWD, args[0], false),
        Naming::At(flags) => {
            let follows = flags.is_none_or(|it| args[it] as c_int & libc::AT_SYMLINK_NOFOLLOW == 0);
            (args[0] as c_int, args[1], follows)
        }
    };
    let base = match base {
        libc::AT_FDCWD => process.join("cwd"),
        descriptor => process.join(format!("fd/{descriptor}")),
    };
    let mut bytes = [0; libc::PATH_MAX as usize + 1];
    if address != 0 {
        File::open(process.join("mem"))?.read_at(&mut bytes[..libc::PATH_MAX as usize], address)?;
    }
    let name = CStr::from_bytes_until_nul(&bytes).unwrap_or_default();
    let name = Path::new(OsStr::from_bytes(name.to_bytes()));
    if name == "" {
        return Ok((base.read_link()?, false));
    }
    let own = (name.strip_prefix("/proc/self/fd")).or_else(|_| name.strip_prefix("/dev/fd"));
    let path = own.map_or_else(|_| base.join(name), |it| process.join("fd").join(it));
    Ok((path, follows))
}

/// The real path of an entry, which need not exist and may itself be a link.
fn in_real_folder(path: &Path) -> io::Result<PathBuf> {
    match path.parent().zip(path.file_name()) {
        _ if path.is_relative() => Ok(path.to_owned()),
        Some((folder, name)) => Ok(folder.canonicalize()?.join(name)),
        None => path.canonicalize(),
    }
}
