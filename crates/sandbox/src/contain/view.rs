//! A worker's view of the machine: the user's own files, of which it can change none.
//!
//! A view is a user, a mount and a network namespace. Every mount in it is read-only, which also
//! stops `chmod`, `chown` and `utime`, and the places where tests write are covered by overlays.
//! A short-lived child makes the namespaces, and the harness then holds them by descriptor. So a
//! view outlasts the commands that enter it, and goes with the harness however that ends.
//!
//! So the tests find the project at its own path, with `.git`, its neighbours and any editable
//! install around it, and whatever they write lands in an upper folder that is the list of what
//! there is to undo.
//!
//! An overlay's upper folder must not be changed behind its back. The harness therefore reads it
//! through [`View::upper`], and makes every change through [`View::path`].

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use super::linux::{c_path, write};
use super::mounts::Mounter;
use super::reaper::{block_signals, check, close_from};
use super::{Mount, Network, Storage};

#[derive(Debug)]
pub struct View {
    user: File,
    mounts: File,
    network: File,
    root: File,
    layers: File,
    counters: File,
}

impl View {
    /// Makes the mounts in order, keeping their upper folders in `layers`.
    pub(super) fn new(layers: &Path, storage: Storage, mounts: &[Mount]) -> io::Result<Self> {
        let mut mounter = Mounter::new(layers, storage, mounts)?;
        let (mut near, far) = UnixStream::pair()?;
        // SAFETY: the child makes only system calls; it neither allocates nor locks.
        let child = match check(unsafe { libc::fork() })? {
            0 => build(far.as_raw_fd(), &mut mounter),
            child => child,
        };
        drop(far);
        let view = Self::adopt(child, &mut near, mounts);
        // SAFETY: the calls take no pointer, and the process is a child not yet reaped.
        unsafe {
            libc::kill(child, libc::SIGKILL);
            libc::waitpid(child, std::ptr::null_mut(), 0);
        }
        view
    }

    fn adopt(child: libc::pid_t, socket: &mut UnixStream, mounts: &[Mount]) -> io::Result<Self> {
        let process = PathBuf::from(format!("/proc/{child}"));
        await_step(socket, mounts)?;
        map_users(&process)?;
        socket.write_all(&[0])?;
        await_step(socket, mounts)?;
        let open = |name| File::open(process.join(name));
        Ok(Self {
            user: open("ns/user")?,
            mounts: open("ns/mnt")?,
            network: open("ns/net")?,
            root: open("root")?,
            layers: open("cwd")?,
            counters: open("net/snmp")?,
        })
    }

    /// How the harness reaches what a command in the view calls `path`. A link to an absolute path
    /// would lead out of the view, so `path` must pass through none.
    pub fn path(&self, path: &Path) -> PathBuf {
        let inside = path.strip_prefix("/").unwrap_or(path);
        Path::new(&format!("/proc/self/fd/{}", self.root.as_raw_fd())).join(inside)
    }

    /// What has been written to the overlay at this position among the mounts.
    pub fn upper(&self, mount: usize) -> PathBuf {
        format!("/proc/self/fd/{}/{mount}.upper", self.layers.as_raw_fd()).into()
    }

    /// Whether anything in the view has tried to reach an address at which it found nobody.
    pub fn has_missed_a_service(&self) -> bool {
        let mut bytes = [0; 4096];
        let length = self.counters.read_at(&mut bytes, 0).unwrap_or(0);
        let text = String::from_utf8_lossy(&bytes[..length]);
        // A line of names comes before each line of numbers.
        let pairs = text.lines().zip(text.lines().skip(1)).step_by(2);
        let mut counters =
            pairs.flat_map(|(names, counts)| names.split(' ').zip(counts.split(' ')));
        counters.any(|(name, count)| {
            ["OutNoRoutes", "AttemptFails", "NoPorts"].contains(&name) && count != "0"
        })
    }

    pub(super) fn entrance(&self, folder: &Path, network: Network) -> io::Result<Entrance> {
        Ok(Entrance {
            namespaces: [
                Some(&self.user),
                Some(&self.mounts),
                (network == Network::Private).then_some(&self.network),
            ]
            .map(|it| it.map(File::as_raw_fd)),
            folder: c_path(folder)?,
        })
    }
}

/// What a child needs to enter a view. It is good only while the view lasts.
pub(super) struct Entrance {
    namespaces: [Option<RawFd>; 3],
    folder: std::ffi::CString,
}

impl Entrance {
    /// Does not allocate.
    pub(super) fn enter(&self) -> io::Result<()> {
        // SAFETY: the strings are terminated, and the status is a live value.
        unsafe {
            for &namespace in self.namespaces.iter().flatten() {
                check(libc::setns(namespace, 0))?;
            }
            check(libc::chdir(self.folder.as_ptr()))?;
            // The null device that the harness opened lies on a writable mount, so that
            // `chmod(0, …)` would change it.
            let mut input: libc::stat = std::mem::zeroed();
            if libc::fstat(0, &mut input) == 0 && input.st_mode & libc::S_IFMT == libc::S_IFCHR {
                let null = check(libc::open(c"/dev/null".as_ptr(), libc::O_RDONLY))?;
                libc::dup2(null, 0);
                libc::close(null);
            }
        }
        Ok(())
    }
}

/// The child's whole life. After each of its two steps it reports, and waits for the harness.
fn build(socket: RawFd, mounter: &mut Mounter) -> ! {
    let report = |result: io::Result<()>, position: usize| {
        let code = result.map_or_else(|it| it.raw_os_error().unwrap_or(libc::EINVAL), |()| 0);
        let message = [code, position as i32];
        // SAFETY: the lengths are those of the buffers.
        unsafe {
            libc::write(0, message.as_ptr().cast(), size_of_val(&message));
            if libc::read(0, [0_u8].as_mut_ptr().cast(), 1) != 1 {
                libc::_exit(0);
            }
        }
    };
    block_signals();
    // SAFETY: no call takes a pointer, and no other descriptor is used again.
    unsafe {
        libc::dup2(socket, 0);
        close_from(1);
        let all = libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWNET;
        report(check(libc::unshare(all)).map(drop), usize::MAX);
        report(
            start_loopback().and_then(|()| mounter.mount_all()),
            mounter.position(),
        );
        libc::_exit(0)
    }
}

fn await_step(socket: &mut UnixStream, mounts: &[Mount]) -> io::Result<()> {
    let mut message = [[0; 4]; 2];
    socket.read_exact(message.as_flattened_mut())?;
    let [code, position] = message.map(i32::from_ne_bytes);
    let error = io::Error::from_raw_os_error(code);
    match mounts.get(position as usize) {
        _ if code == 0 => Ok(()),
        Some(mount) => Err(io::Error::new(
            error.kind(),
            format!("cannot show {} to the tests: {error}", mount.at.display()),
        )),
        None => Err(error),
    }
}

/// Root keeps every user and group, so that tests can `chown` and read other users' files as they
/// do outside. Anyone else may map only their own.
fn map_users(process: &Path) -> io::Result<()> {
    // SAFETY: these calls cannot fail.
    let ids = unsafe { [("uid_map", libc::geteuid()), ("gid_map", libc::getegid())] };
    for (name, id) in ids {
        let known = std::fs::read_to_string(Path::new("/proc/self").join(name))?;
        let words = Vec::from_iter(known.split_whitespace());
        let all = words
            .chunks_exact(3)
            .map(|it| format!("{0} {0} {1}\n", it[0], it[2]));
        if std::fs::write(process.join(name), String::from_iter(all)).is_err() {
            std::fs::write(process.join("setgroups"), "deny")?;
            std::fs::write(process.join(name), format!("{id} {id} 1"))?;
        }
    }
    Ok(())
}

/// Does not allocate.
fn start_loopback() -> io::Result<()> {
    // A port that the last candidate used would otherwise stay taken for a minute.
    let _ = write(c"/proc/sys/net/ipv4/tcp_max_tw_buckets", "0");
    // Containers allow anyone a low port, and tests written for them rely on it.
    let _ = write(c"/proc/sys/net/ipv4/ip_unprivileged_port_start", "0");
    // SAFETY: the request is a live value, with a terminated name.
    unsafe {
        let socket = check(libc::socket(libc::AF_INET, libc::SOCK_DGRAM, 0))?;
        let mut request: libc::ifreq = std::mem::zeroed();
        (request.ifr_name[0], request.ifr_name[1]) = (b'l' as _, b'o' as _);
        request.ifr_ifru.ifru_flags = libc::IFF_UP as libc::c_short;
        check(libc::ioctl(socket, libc::SIOCSIFFLAGS as _, &request)).map(drop)
    }
}
