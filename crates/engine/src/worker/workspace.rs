//! A faulty project, as somebody else's program sees it.
//!
//! The program is contained as a candidate is, and must also not read the answer. The project's own
//! history, Regraft's cache and every run's scratch folder all hold the unfaulted source, so they
//! are hidden, with whatever else the caller names.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_core::source::check_size;
use regraft_sandbox::{Account, Network, Permit, ResourceLimits};
use regraft_subject::cache::cache_dir;
use serde::Serialize;
use serde_json::Value;

use super::folder::Folder;
use super::launch::{cannot_start, command_in};
use super::session::{Session, Silence};
use super::spec::WorkerSpec;
use crate::project::PreparedProject;
use crate::project::environment::{is_basic, session_variables};
use crate::project::screen::Screen;
use crate::project::world::Staging;

const HISTORIES: [&str; 4] = [".git", ".hg", ".svn", ".jj"];
/// Seconds between two readings of a program's processor time.
const READINGS: f64 = 0.05;
const ERRORS: &str = "errors";

/// What a program is kept from, and what it is given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access<'a> {
    /// Files and folders that would give the answer away.
    pub hidden: &'a [PathBuf],
    /// Its own files, which it can read even inside a hidden folder.
    pub shown: &'a [PathBuf],
    /// Whether it gets the machine's network.
    pub network: bool,
}

/// In seconds.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimit {
    /// What the current account may reach.
    pub processor: f64,
    /// For the program's next message or its end, without its waits for a processor.
    pub waiting: f64,
}

/// Why a program gives no further message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// With its exit code, unless a signal ended it.
    Exited(Option<i32>),
    OutOfTime,
    /// It waited too long.
    Idle,
    OverLimit(&'static str),
}

/// A view or copy of a project, and the one program that runs in it.
#[derive(Debug)]
pub struct Workspace {
    // Dropped before the folder.
    session: Option<Session>,
    folder: Folder,
    spec: WorkerSpec,
}

impl Workspace {
    pub fn new(project: &PreparedProject, access: Access) -> Result<Self> {
        // Beside the tests that it runs, a tool may hold a model or many copies of the project.
        let (own, usual) = (project.limits, ResourceLimits::default());
        let project = project.with_limits(ResourceLimits {
            memory_mb: own.memory_mb.max(8 * usual.memory_mb),
            disk_mb: own.disk_mb.max(8 * usual.disk_mb),
            processes: own.processes.max(8 * usual.processes),
            output_mb: own.output_mb.max(8 * usual.output_mb),
            file_mb: own.file_mb.max(8 * usual.file_mb),
            open_files: own.open_files.max(8 * usual.open_files),
        });
        let (spec, mut setting) = (WorkerSpec::new(&project), project.world.setting(None));
        if access.network {
            setting.network = Network::Shared;
        }
        setting.screen = screen(&project, access, setting.staging)?;
        Ok(Self {
            session: None,
            folder: Folder::new(&project, &spec.base, setting)?,
            spec,
        })
    }

    /// Whether this system can keep a program from reading what is hidden.
    pub fn can_hide(project: &PreparedProject) -> bool {
        !project.world.uses_copies() || project.sandbox().protections().confines_writes()
    }

    /// The project's root, as the program knows it.
    pub fn root(&self) -> &Path {
        &self.folder.root
    }

    /// Writes a file outside the project, and returns its path as the program knows it.
    pub fn provide(&self, name: &str, content: &[u8]) -> io::Result<PathBuf> {
        let path = self.folder.own_file(name);
        fs_err::create_dir_all(path.with_file_name(""))?;
        fs_err::write(path, content)?;
        Ok(self.folder.writable().join(name))
    }

    /// A command in the project's root. Of the user's variables, it has only the basic ones.
    pub fn command(&self, program: &Path) -> io::Result<Command> {
        let project = &self.spec.project;
        let mut command = command_in(&project.environment, program, &self.folder)?;
        let is_subjects = |name: &OsStr| project.env.keys().any(|it| name == it.as_str());
        let inherited = project.environment.variables.keys().cloned();
        for name in inherited.chain(session_variables().map(|it| it.0)) {
            if !is_basic(&name) && !is_subjects(&name) {
                command.env_remove(name);
            }
        }
        command.stderr(std::fs::File::create(self.folder.own_file(ERRORS))?);
        Ok(command)
    }

    /// Starts a program that has a socket for its standard input, for lines of JSON.
    pub fn start(&mut self, command: Command) -> Result<()> {
        self.session = Some(self.session_of(command, true)?);
        Ok(())
    }

    /// Sends a message to the program that was started.
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.session.as_mut().map_or(Ok(()), |it| it.send(message))
    }

    /// The program's next message, unless it reaches the `limit` first.
    pub fn receive(&mut self, limit: Option<TimeLimit>) -> Result<Result<Value, Halt>> {
        let session = self.session.as_mut().expect("a program was started");
        let permit = &mut self.spec.project.admit()?;
        await_message(session, &self.folder, limit, permit)
    }

    /// Runs a program until it ends or reaches the `limit`, and returns once
    /// nothing of it is left.
    pub fn run(&mut self, command: Command, limit: TimeLimit) -> Result<Halt> {
        let (project, folder) = (&self.spec.project, &self.folder);
        let mut permit = project.admit()?;
        // It may run the tests, and two runs of those may disturb each other.
        let needs_turn = project.world.needs_turn(&project.world.setting(None));
        let _turn = needs_turn.then(|| permit.take_turn()).transpose()?;
        let mut session = self.session_of(command, false)?;
        let ending = await_message(&mut session, folder, Some(limit), &mut permit)?;
        let overflow = session.monitor.check_output(folder).map(Halt::OverLimit);
        Ok(overflow.or(ending.err()).unwrap_or(Halt::Exited(None)))
    }

    fn session_of(&self, command: Command, has_socket: bool) -> Result<Session> {
        let program = command.get_program().to_string_lossy().into_owned();
        Session::start(&self.spec, command, has_socket, &self.folder)
            .map_err(|error| cannot_start(&program, error))
    }

    /// Its standard output.
    pub fn printed(&self) -> io::Result<Vec<u8>> {
        self.folder.whole_output()
    }

    /// Its standard error.
    pub fn errors(&self) -> Vec<u8> {
        self.folder.read_own(ERRORS).unwrap_or_default()
    }

    /// The targets as it has left them, or why one cannot be taken.
    pub fn variant(&self) -> Result<Variant, String> {
        let targets = self.spec.project.targets();
        let contents = targets.iter().enumerate().map(|(target, file)| {
            let bytes = self.folder.read_target(target).map_err(|it| it.to_string());
            let bytes = bytes.and_then(|it| check_size(&it).map(|()| (target, it)));
            bytes.map_err(|why| format!("it left {} unreadable: {why}", file.path))
        });
        let contents = contents.collect::<Result<Vec<_>, _>>()?;
        Ok(Variant::new(targets, contents))
    }

    /// The first source file that it has written to, and that is no target. Logs are not among them.
    pub fn edited_source(&self) -> Option<PathBuf> {
        let project = &self.spec.project;
        let targets = || project.target_paths.iter();
        self.folder.written().into_iter().find(|file| {
            project.snapshot.has(file)
                && targets().all(|it| it != file)
                && targets().any(|it| it.extension() == file.extension())
        })
    }
}

fn await_message(
    session: &mut Session,
    folder: &Folder,
    limit: Option<TimeLimit>,
    permit: &mut Permit,
) -> Result<Result<Value, Halt>> {
    session.monitor.restart();
    loop {
        let now = session.monitor.now().own;
        let next = session.next_message(now + READINGS, folder, permit)?;
        session.process.charge();
        let spent = Account::current().map_or(0.0, |it| it.seconds());
        return Ok(match next {
            Ok(message) => Ok(message),
            Err(Silence::Ended) => Err(Halt::Exited(session.process.exit_code())),
            Err(Silence::OverLimit(limit)) => Err(Halt::OverLimit(limit)),
            _ if limit.is_some_and(|it| spent >= it.processor) => Err(Halt::OutOfTime),
            _ if limit.is_some_and(|it| now >= it.waiting) => Err(Halt::Idle),
            Err(Silence::Deadline) => continue,
        });
    }
}

fn screen(project: &PreparedProject, access: Access, staging: Staging) -> Result<Screen> {
    let (root, environment) = (&project.root, &project.environment);
    let folders = project.snapshot.unpinned().map(|it| root.join(it));
    let mut hidden = Vec::from_iter(folders.filter(|it| {
        HISTORIES.iter().any(|name| it.ends_with(name)) || it.join(".regraft-results").exists()
    }));
    hidden.extend((root.ancestors()).flat_map(|it| HISTORIES.map(|name| it.join(name))));
    // A linked work tree has its history elsewhere.
    let links = hidden.iter().filter_map(|it| {
        let text = std::fs::read_to_string(it).ok()?;
        let folder = it.with_file_name(text.strip_prefix("gitdir:")?.trim());
        let mut above = folder.ancestors();
        above.find(|it| it.ends_with(".git")).map(Path::to_owned)
    });
    hidden.extend(Vec::from_iter(links));
    let cache = cache_dir()?;
    hidden.extend(["pip", "uv"].map(|it| cache.with_file_name(it)));
    hidden.push(cache);
    hidden.extend(project.sandbox().scratch().of_every_run());
    // An installed copy of the project has no fault.
    let sites = environment.interpreter.path.iter();
    for site in sites.filter(|it| it.ends_with("site-packages") || it.ends_with("dist-packages")) {
        for (target, base) in (project.targets().iter())
            .flat_map(|it| environment.import_roots.iter().map(move |base| (it, base)))
        {
            let Ok(module) = Path::new(&target.path).strip_prefix(base) else {
                continue;
            };
            hidden.extend(module.iter().next().map(|top| site.join(top)));
        }
    }
    hidden.extend(project.concealed().map(Path::to_owned));
    hidden.extend_from_slice(access.hidden);
    let mut shown = [access.shown, &environment.interpreter.prefixes].concat();
    shown.extend(project.lent_packages.clone());
    let existing = |paths: Vec<PathBuf>| {
        let paths = paths.iter().filter_map(|it| it.canonicalize().ok());
        BTreeSet::from_iter(paths.filter(|it| it != root))
    };
    let (mut hidden, mut shown) = (existing(hidden), existing(shown));
    hidden.retain(|it| {
        let mut targets = project.target_paths.iter();
        !it.starts_with(root) || !targets.any(|target| root.join(target).starts_with(it))
    });
    // Beside a copy, the project's own folder is still there, perhaps without the fault.
    match staging {
        Staging::View => shown.insert(root.clone()),
        _ => hidden.insert(root.clone()),
    };
    Ok(Screen { hidden, shown })
}
