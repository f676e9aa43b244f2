//! The interpreters under comparison, and what each does with a program.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use regraft_core::{Error, Result};
use regraft_sandbox::{Exit, ResourceLimits, Sandbox, SandboxedCommand};
use regraft_subject::find_python;
use serde::Serialize;

const PROGRAM: &str = "program.py";
const SUCCESS: &str = "ends normally";
const OUTPUT_MIB: u64 = 64;

/// A command that runs the Python file which it is given.
#[derive(Clone, Debug)]
pub struct Interpreter {
    /// That by which it was found.
    pub(super) name: String,
    path: PathBuf,
    timeout: Duration,
}

/// What some interpreters did with a program.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Behaviour {
    /// Their names, as they were given.
    pub interpreters: Vec<String>,
    /// `ends normally`, an exception's name, or how else the run ended.
    pub ending: String,
    /// The first one's message for that exception. Messages are not compared.
    pub message: String,
    /// What they printed.
    pub output: String,
}

impl Interpreter {
    /// Finds a name on `PATH` or a path, and checks that it runs a trivial program. Each run may
    /// take `timeout`. A wrapper script is run as it is, not replaced by the interpreter behind it.
    pub fn find(sandbox: &Sandbox, name: &str, timeout: Duration) -> Result<Self> {
        let is_shim = |path: &Path| path.parent().is_some_and(|it| it.ends_with("shims"));
        let path = match which::which(name) {
            // A version manager's shim is slow, and depends on the folder that it starts in.
            Ok(path) if !is_shim(&path) => std::path::absolute(path)?,
            _ => find_python(name)?,
        };
        let interpreter = Self {
            name: name.to_owned(),
            path,
            timeout,
        };
        let mut sandboxed = SandboxedCommand::new(sandbox)?;
        let trial = interpreter.run(&mut sandboxed, "f''\n")?;
        if !trial.is_normal() {
            let stderr = read(&sandboxed, "stderr")?;
            let complaint = stderr.lines().last().unwrap_or(&trial.ending);
            return Err(Error::Input(format!(
                "`{name}` cannot run a trivial program ({complaint}); it must take a file as its \
                 argument, be Python 3.6 or later, and write only under $TMPDIR"
            )));
        }
        Ok(interpreter)
    }

    pub(super) fn run(&self, sandboxed: &mut SandboxedCommand, source: &str) -> Result<Behaviour> {
        let file = |name| fs_err::File::create(sandboxed.path().join(name));
        fs_err::write(sandboxed.path().join(PROGRAM), source)?;
        let mut command = Command::new(&self.path);
        command
            .arg(PROGRAM)
            .env("PYTHONIOENCODING", "utf-8")
            .stdin(Stdio::null())
            .stdout(file("stdout")?.into_file())
            .stderr(file("stderr")?.into_file());
        let limits = ResourceLimits {
            file_mb: OUTPUT_MIB,
            ..ResourceLimits::default()
        };
        sandboxed
            .start(command, &limits)
            .map_err(|error| Error::Input(format!("`{}` cannot be started: {error}", self.name)))?;
        let exit = sandboxed.wait(self.timeout)?;
        let stderr = read(sandboxed, "stderr")?;
        let (ending, message) = match (exit, exception(&stderr)) {
            (Exit::Code(0), _) => (SUCCESS.to_owned(), ""),
            (Exit::Code(_), Some((name, message))) => (name.to_owned(), message),
            (Exit::Code(code), None) => (format!("exits with {code}"), ""),
            (Exit::Signal, _) => ("dies of a signal".to_owned(), ""),
            (Exit::Timeout, _) => ("times out".to_owned(), ""),
        };
        Ok(Behaviour {
            interpreters: vec![self.name.clone()],
            ending,
            message: message.to_owned(),
            output: read(sandboxed, "stdout")?,
        })
    }
}

fn read(sandboxed: &SandboxedCommand, name: &str) -> Result<String> {
    let bytes = fs_err::read(sandboxed.path().join(name))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The name and message on the last line of a traceback.
fn exception(stderr: &str) -> Option<(&str, &str)> {
    let line = stderr.lines().last()?;
    let (name, message) = line.split_once(": ").unwrap_or((line, ""));
    (name.ends_with("Error") && !name.contains(' ')).then_some((name, message))
}

impl Behaviour {
    pub(super) fn is_normal(&self) -> bool {
        self.ending == SUCCESS
    }

    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.ending == other.ending && self.output == other.output
    }

    /// How it departs from `reference`, without the values and names of one program.
    pub(super) fn symptom(&self, reference: &Self) -> String {
        if self.ending == reference.ending {
            return "prints something else".to_owned();
        }
        let outside_quotes = self.message.split('\'').step_by(2);
        let mut message = Vec::from_iter(outside_quotes).join("'…'");
        message.retain(|character| !character.is_ascii_digit());
        match message.is_empty() {
            true => self.ending.clone(),
            false => format!("{}: {message}", self.ending),
        }
    }
}
