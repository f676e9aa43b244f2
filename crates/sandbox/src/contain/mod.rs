//! Starting a command so that it harms nothing and leaves nothing behind.
//!
//! A command runs in a [`View`], where it sees the user's files and can change none, or else in a
//! folder outside which Landlock and seccomp refuse its writes. Which of these a system offers is
//! found by trying them, and what is missing is named in [`Protections::gaps`].
//!
//! Between `fork` and `exec`, the child is a copy of a threaded process, and may not allocate or
//! take a lock. So all that it needs is made beforehand.

#[cfg(target_os = "linux")]
mod attributes;
#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod mounts;
mod reaper;
#[cfg(target_os = "linux")]
mod view;
#[cfg(target_os = "linux")]
mod walls;

use std::io;
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, OnceLock};

#[cfg(not(target_os = "linux"))]
pub use elsewhere::View;
#[cfg(target_os = "linux")]
pub use view::View;

use super::scratch::Scratch;
use crate::account::ProcessCharge;
use crate::limits::ResourceLimits;
use crate::system::time_used;

/// How much containment is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Containment {
    /// A copy, without namespaces or Landlock.
    Basic,
    /// A copy, with whatever else the system offers.
    Copy,
    #[strum(serialize = "full", serialize = "")]
    Full,
}

/// One mount of a [`View`].
#[derive(Clone, Debug)]
pub struct Mount {
    pub at: PathBuf,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// This folder can be read, and whatever is written stays in the view.
    Overlay(PathBuf),
    /// This folder itself, which is the worker's own.
    Writable(PathBuf),
    /// What is at that path outside the view.
    ReadOnly,
    /// This empty file or folder, read-only, so that what is at that path cannot be read.
    Blank(PathBuf),
}

/// Where overlays keep what is written to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Storage {
    Scratch,
    /// For a scratch folder on NFS or on another overlay, which cannot be an upper folder.
    Memory,
}

/// The network of a command in a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    /// The view's own loopback, and nothing else.
    #[default]
    Private,
    /// The machine's.
    Shared,
}

/// Where a command runs, and what it may change there.
#[derive(Clone, Copy, Debug)]
pub enum Workplace<'a> {
    Folder(Yard<'a>),
    View {
        view: &'a View,
        /// Where it starts.
        root: &'a Path,
        network: Network,
        /// The folders that it may write in, as the harness reaches them.
        writable: &'a [PathBuf],
    },
}

/// A place among the user's files, with leave to change only a folder or two.
#[derive(Clone, Copy, Debug)]
pub struct Yard<'a> {
    pub folder: &'a Path,
    pub temporary: Option<&'a Path>,
    /// Takes the first other place that the command tries to write to.
    pub refused: Option<&'a Arc<OnceLock<PathBuf>>>,
    /// Whether it gets namespaces, where there are any.
    pub is_apart: bool,
    /// The only places in which it may read files, if it may not everywhere.
    pub readable: Option<&'a [PathBuf]>,
}

impl<'a> Yard<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            temporary: None,
            refused: None,
            is_apart: true,
            readable: None,
        }
    }

    fn folders(self) -> Vec<PathBuf> {
        [self.folder]
            .into_iter()
            .chain(self.temporary)
            .map(PathBuf::from)
            .collect()
    }
}

/// The protections that this system offers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Protections {
    views: Option<Storage>,
    namespaces: bool,
    write_rules: bool,
    guards_attributes: bool,
}

impl Protections {
    /// Tries each protection that is `asked` for on a command that does nothing.
    pub(crate) fn strongest(asked: Containment, scratch: &Scratch) -> io::Result<Self> {
        let folder = scratch.folder()?;
        let works_alone = |switch_on: fn(&mut Self)| {
            let mut alone = Self::default();
            switch_on(&mut alone);
            alone.works(Workplace::Folder(Yard::new(&folder.0)))
        };
        let beyond_basic = asked > Containment::Basic;
        let mut protections = Self {
            views: None,
            namespaces: beyond_basic && works_alone(|it| it.namespaces = true),
            write_rules: beyond_basic && works_alone(|it| it.write_rules = true),
            guards_attributes: works_alone(|it| it.guards_attributes = true),
        };
        for storage in [Storage::Scratch, Storage::Memory] {
            let trial = Self {
                views: Some(storage),
                ..protections
            };
            if asked == Containment::Full && protections.namespaces && trial.can_show(scratch)? {
                protections = trial;
                break;
            }
        }
        Ok(protections)
    }

    fn works(self, place: Workplace) -> bool {
        let mut nothing = Command::new("/bin/sh");
        nothing.args(["-c", ":"]);
        let started = self.spawn(nothing, place, &ResourceLimits::default());
        cfg!(target_os = "linux") && started.is_ok_and(|mut it| it.exit_code() == Some(0))
    }

    /// The lower folder holds the upper one, as `/tmp` does.
    fn can_show(self, scratch: &Scratch) -> io::Result<bool> {
        let (lower, at) = (scratch.folder()?, scratch.folder()?);
        let layers = lower.0.join("layers");
        fs_err::create_dir(&layers)?;
        let mounts = [Mount {
            at: at.0.clone(),
            source: Source::Overlay(lower.0.clone()),
        }];
        let view = self.view(&layers, &mounts);
        let view =
            view.inspect_err(|error| tracing::debug!("no view in {:?}: {error}", self.views));
        Ok(view.is_ok_and(|view| {
            let place = Workplace::View {
                view: &view,
                root: &at.0,
                network: Network::Private,
                writable: &[],
            };
            // An overlay that cannot use its work folder is mounted read-only.
            std::fs::write(view.path(&at.0.join("file")), "").is_ok() && self.works(place)
        }))
    }

    pub fn has_views(self) -> bool {
        self.views.is_some()
    }

    /// Whether a command in a [`Workplace::Folder`] is kept from writing elsewhere.
    pub fn confines_writes(self) -> bool {
        self.write_rules
    }

    /// Makes the mounts in order, keeping their upper folders in `layers`.
    pub fn view(self, layers: &Path, mounts: &[Mount]) -> io::Result<View> {
        match self.views {
            #[cfg(target_os = "linux")]
            Some(storage) => View::new(layers, storage, mounts),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// What a candidate can still do here.
    pub fn gaps(self) -> Vec<&'static str> {
        let mut gaps = Vec::new();
        if !self.namespaces {
            gaps.push("see and signal your other processes (no PID namespace)");
        }
        if !self.has_views() && !self.write_rules {
            gaps.push("write outside its copy by an absolute path (no Landlock)");
        }
        if !self.has_views() && !self.guards_attributes {
            gaps.push("change the modes, owners and times of your files (no seccomp)");
        }
        if !cfg!(target_os = "linux") {
            gaps.push("leave a daemon running, or exceed the limits on memory and processes");
        }
        gaps
    }

    pub fn spawn(
        self,
        mut command: Command,
        place: Workplace,
        limits: &ResourceLimits,
    ) -> io::Result<Contained> {
        let (lifeline, far_end) = UnixStream::pair()?;
        let limits = *limits;
        #[cfg(target_os = "linux")]
        let (walls, supervisor) = walls::Walls::new(self, place)?;
        let is_apart = !matches!(place, Workplace::Folder(yard) if !yard.is_apart);
        let reapers = 1 + usize::from(self.namespaces && is_apart);
        let prepare = move || {
            reaper::block_signals();
            // SAFETY: the call takes no pointer.
            unsafe { libc::setsid() };
            #[cfg(target_os = "linux")]
            walls.enter()?;
            reaper::stand_by(far_end.as_raw_fd())?;
            reaper::restore_signals();
            reaper::adopt_orphans();
            reaper::withhold_descriptors();
            #[cfg(target_os = "linux")]
            walls.close()?;
            limits.impose();
            Ok(())
        };
        // SAFETY: `prepare` makes only system calls; it neither allocates nor locks.
        unsafe { command.pre_exec(prepare) };
        let reaper = command.spawn()?.id();
        let contained = Contained {
            charge: ProcessCharge::new(reaper),
            status: None,
            reaper,
            reapers,
            lifeline,
        };
        #[cfg(target_os = "linux")]
        if let Some(supervisor) = supervisor {
            supervisor.start(contained.end_signal()?)?;
        }
        Ok(contained)
    }
}

/// A running command. Dropping it ends the command and all its descendants.
#[derive(Debug)]
pub struct Contained {
    reaper: u32,
    /// What waiting for the reaper gave. Its id may then be another process's.
    status: Option<libc::c_int>,
    charge: ProcessCharge,
    reapers: usize,
    lifeline: UnixStream,
}

impl Contained {
    /// The process at the top, and how many generations below it the command is.
    pub(crate) fn root(&self) -> (u32, usize) {
        (self.reaper, self.reapers)
    }

    /// A socket that reaches its end when the command has ended.
    pub fn end_signal(&self) -> io::Result<UnixStream> {
        self.lifeline.try_clone()
    }

    /// Charges the current account for what the command has used so far.
    pub fn charge(&mut self) {
        if self.status.is_none() {
            self.charge.update();
        }
    }

    /// Waits for the command. None if a signal ended it.
    pub fn exit_code(&mut self) -> Option<i32> {
        while self.status.is_none() {
            // SAFETY: the structure is plain numbers, and the pointers are to live values.
            let (ended, status, usage) = unsafe {
                let (mut status, mut usage) = (0, std::mem::zeroed());
                let ended = libc::wait4(self.reaper as libc::pid_t, &mut status, 0, &mut usage);
                (ended, status, usage)
            };
            if ended > 0 {
                self.status = Some(status);
                self.charge.raise_to(time_used(&usage));
            } else if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
                self.status = Some(libc::SIGKILL);
            }
        }
        exit_code_of(ExitStatus::from_raw(self.status?).code()?)
    }
}

/// For the status that a shell or a reaper gives of its child. None if a signal ended that.
pub fn exit_code_of(status: i32) -> Option<i32> {
    (!(129..160).contains(&status)).then_some(status)
}

impl Drop for Contained {
    fn drop(&mut self) {
        // The time of processes that end with their namespace is added to nobody's.
        self.charge();
        // It fails only if the reaper has gone already.
        let _ = self.lifeline.shutdown(Shutdown::Both);
        if self.status.is_none() {
            // Without a PID namespace, a candidate can stop its reaper.
            // SAFETY: the call takes no pointer, and the reaper is a child not yet reaped.
            unsafe { libc::kill(self.reaper as libc::pid_t, libc::SIGCONT) };
        }
        self.exit_code();
    }
}
