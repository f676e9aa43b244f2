//! One contained process, and the conversation with the agent in it.

use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::Duration;

use regraft_core::Result;
use regraft_core::outcome::TestStatus;
use regraft_sandbox::system::is_readable;
use regraft_sandbox::{Contained, Monitor, Permit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoints::Checkpoints;
use super::folder::Folder;
use super::spec::WorkerSpec;
use crate::protocol::{Event, Request};

/// Far above the list of a very large suite's tests.
const LONGEST_MESSAGE: usize = 256 << 20;
/// How long a warm process gets to see its child off.
const SETTLING_SECONDS: f64 = 2.0;

/// Why no further event came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Silence {
    Ended,
    Deadline,
    OverLimit(&'static str),
}

impl Silence {
    /// What it makes of the test that was running, and the reason.
    pub(crate) fn explain(self) -> (TestStatus, &'static str) {
        match self {
            Self::Ended => (TestStatus::Crashed, "its process ended"),
            Self::Deadline => (TestStatus::TimedOut, "it reached the time limit"),
            Self::OverLimit(limit) => (TestStatus::OverLimit, limit),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Session {
    pub process: Contained,
    pub monitor: Monitor,
    pub(super) checkpoints: Checkpoints,
    socket: UnixStream,
    unread: Vec<u8>,
    /// How much of `unread` is known to hold no newline.
    scanned: usize,
}

impl Session {
    /// Starts `command`, giving it the socket as standard input if it is the agent.
    pub(crate) fn start(
        spec: &WorkerSpec,
        mut command: Command,
        is_agent: bool,
        folder: &Folder,
    ) -> io::Result<Self> {
        let (protections, limits) = (spec.project.sandbox().protections(), &spec.project.limits);
        command.envs(spec.hash_seed.map(|it| ("PYTHONHASHSEED", it.to_string())));
        let mut socket = None;
        if is_agent {
            let (near, far) = UnixStream::pair()?;
            command.stdin(OwnedFd::from(far));
            socket = Some(near);
        }
        let process = protections.spawn(command, folder.place(), limits)?;
        Ok(Self {
            socket: socket.map_or_else(|| process.end_signal(), Ok)?,
            monitor: Monitor::new(&process, *limits),
            process,
            checkpoints: Checkpoints::default(),
            unread: Vec::new(),
            scanned: 0,
        })
    }

    pub(crate) fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.send_line(serde_json::to_vec(message)?);
        Ok(())
    }

    /// A failure to send shows as the end of the process when the answer is awaited.
    pub(crate) fn send_line(&mut self, mut line: Vec<u8>) {
        line.push(b'\n');
        let _ = self.socket.write_all(&line);
    }

    /// Sends the agent a request.
    pub(crate) fn ask(&mut self, request: Request) -> io::Result<()> {
        let (forget, resting) = self.checkpoints.begin(request.resume);
        self.monitor.spare(resting);
        self.send(&Request { forget, ..request })
    }

    /// The next event, unless the run's own clock passes `deadline` first.
    pub(crate) fn next(
        &mut self,
        deadline: f64,
        folder: &Folder,
        permit: &mut Permit,
    ) -> Result<Result<Event, Silence>> {
        let next = self.next_message(deadline, folder, permit)?;
        if let Ok(Event::Lost { checkpoint }) = next {
            self.checkpoints.remove(checkpoint);
        }
        Ok(next)
    }

    /// As [`Self::next`], from a program that is not the agent.
    pub(crate) fn next_message<Message: DeserializeOwned>(
        &mut self,
        deadline: f64,
        folder: &Folder,
        permit: &mut Permit,
    ) -> Result<Result<Message, Silence>> {
        loop {
            if let Some(event) = self.take_event() {
                return Ok(Ok(event));
            }
            permit.check()?;
            let left = (deadline - self.monitor.now().own).clamp(0.0, 1.0);
            let wait = self.monitor.until_next_look();
            if wait.is_zero() || left == 0.0 {
                if let Some(limit) = self.monitor.look(folder, permit) {
                    return Ok(Err(Silence::OverLimit(limit)));
                }
                if self.monitor.now().own >= deadline && !is_readable(&self.socket, Duration::ZERO)
                {
                    return Ok(Err(Silence::Deadline));
                }
            }
            if is_readable(&self.socket, wait.min(Duration::from_secs_f64(left))) {
                let mut chunk = [0; 16 << 10];
                match self.socket.read(&mut chunk) {
                    Ok(0) | Err(_) => return Ok(Err(Silence::Ended)),
                    Ok(_) if self.unread.len() > LONGEST_MESSAGE => {
                        return Ok(Err(Silence::OverLimit("too much output")));
                    }
                    Ok(length) => self.unread.extend_from_slice(&chunk[..length]),
                }
            }
        }
    }

    /// Waits until a warm process's child has gone, with all that it started, killing whatever
    /// does not go by itself. False if the process cannot serve another request.
    pub(crate) fn settle(
        &mut self,
        mut kill: bool,
        folder: &Folder,
        permit: &mut Permit,
    ) -> Result<bool> {
        let give_up = self.monitor.now().own + SETTLING_SECONDS;
        while self.monitor.now().own < give_up {
            if kill && !self.monitor.kill_children() {
                return Ok(false);
            }
            match self.next(self.monitor.now().own + 0.01, folder, permit)? {
                Ok(Event::Exited) => return Ok(true),
                Ok(Event::Orphans) => kill = true,
                Ok(_) | Err(Silence::Deadline) => {}
                Err(Silence::Ended | Silence::OverLimit(_)) => break,
            }
        }
        Ok(false)
    }

    /// Passes over lines that are not events, such as one that a killed process left unfinished.
    fn take_event<Message: DeserializeOwned>(&mut self) -> Option<Message> {
        while let Some(found) = self.unread[self.scanned..]
            .iter()
            .position(|&it| it == b'\n')
        {
            let end = std::mem::take(&mut self.scanned) + found;
            let event = (end > 0).then(|| serde_json::from_slice(&self.unread[..end]).ok());
            self.unread.drain(..=end);
            if let Some(Some(event)) = event {
                return Some(event);
            }
        }
        self.scanned = self.unread.len();
        None
    }
}
