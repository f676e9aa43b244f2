//! Starting the agent, or one of the project's own programs, in a worker's folder.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use regraft_core::{Error, Result};
use regraft_subject::project::Tests;

use super::folder::Folder;
use super::session::Session;
use super::spec::WorkerSpec;
use crate::project::environment::{Environment, join_paths, session_variables};
use crate::protocol::{ForkPoint, Meter, Setup};

/// What one of the project's programs is run for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role<'a> {
    Tests,
    /// A test that reads this input, and of which only the standard output counts.
    Filter(&'a Path),
    /// A build, or the writing of coverage.
    Helper,
    /// A build whose C compilers note their arguments in [`COMMANDS`], and give no warning.
    WatchedBuild,
}

/// A file in a folder's own place.
pub(super) const COMMANDS: &str = "tmp/regraft-commands";

/// Starts the agent in `folder`.
pub(crate) fn start_agent(
    spec: &WorkerSpec,
    folder: &Folder,
    fork_when: Option<ForkPoint>,
) -> Result<Session> {
    let project = &spec.project;
    let (runner, args) = match &project.tests {
        Tests::Pytest(args) => ("pytest", args.clone()),
        Tests::Unittest(args) => ("unittest", args.clone()),
        Tests::Django { manage, args } => ("django", [std::slice::from_ref(manage), args].concat()),
        _ => return Err(io::Error::other("a test command has no agent").into()),
    };
    let mut command = command_in(&project.environment, &project.python, folder)?;
    command.arg(project.machine.agent_file("launch.py"));
    let mut session = Session::start(spec, command, true, folder)?;
    let collects = fork_when == Some(ForkPoint::Collected);
    let libraries = spec.libraries.as_deref().and_then(OnceLock::get);
    session.send(&Setup {
        runner,
        args: &args,
        fork_when,
        files: spec.files.as_deref(),
        root: &folder.root,
        folder: folder.writable(),
        lent_packages: project.lent_packages.as_slice(),
        targets: (project.targets.iter().map(|it| folder.root.join(&it.path))).collect(),
        meter: spec.meter,
        survey: spec.probes.is_some(),
        lists_libraries: collects && spec.libraries.is_some() && libraries.is_none(),
        libraries: libraries.filter(|_| !collects).and_then(Option::as_ref),
    })?;
    Ok(session)
}

/// Starts one of the project's own programs in `folder`.
pub(crate) fn start_program(
    spec: &WorkerSpec,
    words: &[String],
    role: Role,
    folder: &Folder,
) -> Result<Session> {
    let Some((program, args)) = words.split_first() else {
        return Err(Error::Input("the test command is empty".into()));
    };
    let (project, mut tries) = (&spec.project, 0);
    loop {
        let mut command;
        if matches!(role, Role::Tests | Role::Filter(_))
            && matches!(spec.meter, Some(Meter::Memory))
        {
            command = command_in(&project.environment, &project.python, folder)?;
            command
                .args(["-I", "-S"])
                .arg(project.machine.agent_file("peak_memory.py"));
            command.arg(folder.peak_memory_file()).args(words);
        } else {
            command = command_in(&project.environment, Path::new(program), folder)?;
            command.args(args);
        }
        match role {
            Role::Filter(input) => {
                command.stdin(copy_of(input, spec)?).stderr(Stdio::null());
            }
            Role::WatchedBuild => watch_compilers(&mut command, spec, folder),
            Role::Tests | Role::Helper => {}
        }
        match Session::start(spec, command, false, folder) {
            // A process forked while the program was being written holds it open for a moment.
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && tries < 100 => {
                tries += 1;
                std::thread::sleep(Duration::from_millis(10));
            }
            started => return started.map_err(|error| cannot_start(program, error)),
        }
    }
}

/// Through a descriptor of the file itself, a test could change it.
fn copy_of(input: &Path, spec: &WorkerSpec) -> io::Result<File> {
    let mut copy = tempfile::tempfile_in(spec.project.sandbox().scratch().path())?;
    io::copy(&mut fs_err::File::open(input)?, &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

fn watch_compilers(command: &mut Command, spec: &WorkerSpec, folder: &Folder) {
    let given = |name: &str| spec.project.environment.variables.get(OsStr::new(name));
    let mut path = spec
        .project
        .machine
        .agent_file("compilers")
        .into_os_string();
    let usual = given("PATH").cloned().unwrap_or("/usr/bin:/bin".into());
    path.extend([OsStr::new(":"), &usual]);
    command.env("PATH", path).env("REGRAFT_PATH", usual);
    command.env("REGRAFT_COMMANDS", folder.writable().join(COMMANDS));
    if let Some(compiler) = given("CC") {
        command.env("CC", "regraft-cc").env("REGRAFT_CC", compiler);
    }
}

/// A command that starts in `folder`'s project, imports from it, and writes to its output file.
pub(super) fn command_in(
    environment: &Environment,
    program: &Path,
    folder: &Folder,
) -> io::Result<Command> {
    let roots = environment.import_roots.iter();
    // A path with the separator in it can be given only from the folder where tests start.
    let base = if folder.root.to_string_lossy().contains(':') {
        Path::new(".")
    } else {
        &folder.root
    };
    let roots = roots.map(|root| base.join(root).components().collect::<PathBuf>());
    let mut command = Command::new(program);
    command
        .current_dir(&folder.root)
        .env_clear()
        .env("PWD", &folder.root)
        // numba does not notice that a callee in another file has changed.
        .env("NUMBA_CACHE_DIR", folder.writable().join("tmp/numba"))
        .env("PYTHONPATH", join_paths(roots)?)
        .envs(session_variables())
        .envs(folder.variables())
        .envs(&environment.variables)
        .stdin(Stdio::null())
        .stdout(folder.output()?)
        .stderr(folder.output()?);
    Ok(command)
}

/// Only a program that is at fault is bad input. A failed fork is the machine's doing.
pub(super) fn cannot_start(program: &str, error: io::Error) -> Error {
    use libc::{EACCES, EISDIR, ELOOP, ENOENT, ENOEXEC, ENOTDIR};
    if !matches!(
        error.raw_os_error(),
        Some(EACCES | EISDIR | ELOOP | ENOENT | ENOEXEC | ENOTDIR)
    ) {
        return io::Error::new(error.kind(), format!("cannot start `{program}`: {error}")).into();
    }
    let remedy = match error.kind() {
        ErrorKind::PermissionDenied => "; make it executable with `chmod +x`",
        ErrorKind::NotFound if program.contains('/') => {
            "; give its path from the project's root, and check a script's `#!` line and line endings"
        }
        ErrorKind::NotFound => "; install it, or write `./` before a program in the project",
        _ => "",
    };
    Error::Input(format!("cannot start `{program}`: {error}{remedy}"))
}
