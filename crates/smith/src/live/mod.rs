//! The contained interpreter in which statements run as they are generated.
//!
//! `smith_live.py` describes each request. One interpreter serves many programs in turn.

#[cfg(test)]
pub(crate) mod tests;

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use regraft_core::{Error, Result};
use regraft_sandbox::{ResourceLimits, Sandbox, SandboxedCommand};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::construct::Constructs;
use crate::rules::{Rules, Size};

/// The functions with which a program prints its values.
pub(crate) const PRINTER: &str = include_str!("smith_printer.py");
const SCRIPT: &str = "smith_live.py";
const FILES: [(&str, &str); 5] = [
    (SCRIPT, include_str!("smith_live.py")),
    ("smith_checks.py", include_str!("smith_checks.py")),
    ("smith_members.py", include_str!("smith_members.py")),
    ("smith_printer.py", PRINTER),
    ("smith_snapshot.py", include_str!("smith_snapshot.py")),
];
const STDERR_FILE: &str = "stderr";
const INTERRUPT_CHECK: Duration = Duration::from_millis(100);
/// Only a broken interpreter takes this long, since the checks count every statement's steps.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(300);

/// Why a statement did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Failure {
    /// It raised the exception of this name.
    Raised(String),
    /// It broke a limit, and may be in no program.
    Refused(String),
}

impl Failure {
    pub(crate) fn reason(&self) -> &str {
        let (Self::Raised(reason) | Self::Refused(reason)) = self;
        reason
    }

    pub(crate) fn is_raised(&self) -> bool {
        matches!(self, Self::Raised(_))
    }
}

#[derive(Deserialize)]
pub(crate) struct Ran {
    pub failure: Option<Failure>,
    /// The names and attributes that can be read now, with spaces between them.
    pub names: String,
}

#[derive(Deserialize)]
pub(crate) struct Outcome {
    pub failure: Option<Failure>,
    pub output: String,
    /// The constructs that traced source executed.
    pub hits: Constructs,
    /// The values that were passed to `_note`, as source.
    pub notes: Vec<String>,
}

/// Something that can be called now.
#[derive(Clone, Deserialize)]
pub(crate) struct Callee {
    pub path: String,
    /// The number of its `def`. A lambda has none.
    pub definition: Option<usize>,
    pub arity: usize,
}

/// What a test saw.
#[derive(Deserialize)]
pub(crate) struct Observation {
    pub text: String,
    /// A number for each line of a function that it reached.
    pub lines: Vec<u64>,
}

/// An example that an operand must resemble, if there is one, and the operands on offer.
pub(crate) type OfferSource = (Option<String>, Vec<String>);

pub(crate) struct Live {
    socket: BufReader<UnixStream>,
    /// Requests that need no answer travel with the next that does.
    unsent: Vec<u8>,
    sandboxed: SandboxedCommand,
    sandbox: Sandbox,
}

impl Live {
    pub(crate) fn start(sandbox: &Sandbox, python: &Path) -> Result<Self> {
        let mut sandboxed = SandboxedCommand::new(sandbox)?;
        for (name, text) in FILES {
            fs_err::write(sandboxed.path().join(name), text)?;
        }
        let (socket, far_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(INTERRUPT_CHECK))?;
        let mut command = Command::new(python);
        // -I would do this, but also keep the script from its modules and ignore the hash seed.
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"PYTHON") {
                command.env_remove(name);
            }
        }
        command
            .args(["-S", "-B", SCRIPT])
            .env("PYTHONHASHSEED", "0")
            .stdin(OwnedFd::from(far_end.try_clone()?))
            .stdout(OwnedFd::from(far_end))
            .stderr(fs_err::File::create(sandboxed.path().join(STDERR_FILE))?.into_file());
        sandboxed.start(command, &ResourceLimits::default())?;
        Ok(Self {
            socket: BufReader::new(socket),
            unsent: Vec::new(),
            sandboxed,
            sandbox: sandbox.clone(),
        })
    }

    pub(crate) fn begin(&mut self, rules: &Rules) {
        let [bits, size, steps] = [Size::IntegerBits, Size::Value, Size::Steps].map(|it| rules[it]);
        self.tell(("begin", bits, size, steps));
    }

    pub(crate) fn mark(&mut self) {
        self.tell(["mark"]);
    }

    pub(crate) fn back(&mut self) {
        self.tell(["back"]);
    }

    pub(crate) fn run(&mut self, source: &str) -> Result<Ran> {
        self.ask(("run", source))
    }

    pub(crate) fn rehearse(&mut self, source: &str) -> Result<Option<Failure>> {
        let (failure,) = self.ask(("rehearse", source))?;
        Ok(failure)
    }

    pub(crate) fn fit(
        &mut self,
        operation: &str,
        offers: &[OfferSource],
        distinct: bool,
    ) -> Result<Vec<usize>> {
        self.ask(("fit", operation, offers, distinct))
    }

    pub(crate) fn callees(&mut self) -> Result<Vec<Callee>> {
        self.ask(["callees"])
    }

    pub(crate) fn inherited(&mut self, method: &str) -> Result<Option<Callee>> {
        Ok(self.ask::<Vec<_>>(("inherited", method))?.pop())
    }

    pub(crate) fn observe(&mut self, source: &str) -> Result<Option<Observation>> {
        Ok(self.ask::<Vec<_>>(("observe", source))?.pop())
    }

    /// Only checked source counts its `steps`.
    pub(crate) fn afresh(&mut self, source: &str, steps: usize) -> Result<Outcome> {
        self.ask(("afresh", source, steps))
    }

    pub(crate) fn conclude(&mut self, source: &str) -> Result<Outcome> {
        self.ask(("conclude", source))
    }

    fn tell(&mut self, request: impl Serialize) {
        serde_json::to_writer(&mut self.unsent, &request).expect("requests are plain data");
        self.unsent.push(b'\n');
    }

    fn ask<Answer: DeserializeOwned>(&mut self, request: impl Serialize) -> Result<Answer> {
        self.tell(request);
        // If the interpreter has gone, the reading says why.
        let _ = self.socket.get_mut().write_all(&self.unsent);
        self.unsent.clear();
        let (mut line, start) = (Vec::new(), Instant::now());
        while !self.sandbox.is_interrupted() {
            match self.socket.read_until(b'\n', &mut line) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    if start.elapsed() > ANSWER_TIMEOUT {
                        return Err(self.broken("does not answer"));
                    }
                }
                _ => return serde_json::from_slice(&line).map_err(|_| self.broken("has died")),
            }
        }
        Err(Error::Interrupted)
    }

    fn broken(&self, how: &str) -> Error {
        let stderr = fs_err::read_to_string(self.sandboxed.path().join(STDERR_FILE));
        let stderr = stderr.unwrap_or_default();
        let message = format!("the interpreter that runs the statements {how}\n{stderr}");
        std::io::Error::other(message.trim_end()).into()
    }
}

impl Drop for Live {
    /// An interpreter that ends by itself is counted in the processor time; a killed one is not.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.sandboxed.wait(Duration::from_secs(2));
    }
}
