//! A contained shell that stays in a folder, and starts one test after another.
//!
//! Containing a process takes three forks of the harness, which cost many times what a short test
//! of C does. The shell is kept only while its tests leave nothing behind. They can tell that it is
//! their parent, so it serves only where the unedited tests do not, and never accepts a candidate.

use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_sandbox::{Permit, Reading, exit_code_of, forbid_message_queues};

use super::exchange::INPUT;
use super::folder::Folder;
use super::launch::{Role, command_in};
use super::session::{Session, Silence};
use super::spec::WorkerSpec;

/// How the tests of one build are started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// Each is contained anew.
    Alone,
    FromShell,
}

#[derive(Debug, Default)]
pub(crate) struct Starter {
    shell: Mutex<Option<Session>>,
    was_killed: AtomicBool,
}

impl Starter {
    /// Runs a test for at most `limit` seconds, and returns once nothing of it is left.
    pub(super) fn run(
        &self,
        spec: &WorkerSpec,
        folder: &Folder,
        words: &[String],
        role: Role,
        limit: f64,
        permit: &mut Permit,
    ) -> Result<(Reading, Result<i32, Silence>)> {
        let idle = self.shell.lock().take();
        let mut shell = idle.map_or_else(|| start(spec, folder), Ok)?;
        let streams = match role {
            Role::Filter(input) => {
                folder.exchange().give_input(&fs_err::read(input)?)?;
                r#"<"$1""#
            }
            _ => "</dev/null 2>&1",
        };
        let words = Vec::from_iter(words.iter().map(|it| quoted(it)));
        shell.monitor.restart();
        shell.monitor.begin_phase(permit);
        shell.send_line(format!("(exec {}) {streams}", words.join(" ")).into());
        let answer = shell.next_message::<(i32, bool)>(limit, folder, permit)?;
        let (now, overflow) = (shell.monitor.now(), shell.monitor.check_output(folder));
        if answer == Err(Silence::Ended) {
            self.was_killed.store(true, Ordering::Relaxed);
        }
        if answer.is_ok_and(|(_, is_clean)| is_clean) && shell.monitor.is_childless() {
            shell.process.charge();
            *self.shell.lock() = Some(shell);
        }
        let exit = match overflow {
            Some(limit) => Err(Silence::OverLimit(limit)),
            None => answer.and_then(|(status, _)| exit_code_of(status).ok_or(Silence::Ended)),
        };
        Ok((now, exit))
    }

    /// Whether a test has ended the shell since this was last asked. Its result then says nothing.
    pub(super) fn take_kill(&self) -> bool {
        self.was_killed.swap(false, Ordering::Relaxed)
    }
}

fn start(spec: &WorkerSpec, folder: &Folder) -> Result<Session> {
    let project = &spec.project;
    let mut command = command_in(&project.environment, Path::new("/bin/sh"), folder)?;
    command
        .arg(project.machine.agent_file("starter.sh"))
        .arg(folder.writable().join(INPUT))
        // It would add its own word on a crash to the test's output.
        .stderr(Stdio::null());
    // It cannot see whether a test leaves one behind.
    forbid_message_queues(&mut command);
    Ok(Session::start(spec, command, true, folder)?)
}

/// On one line, since the shell reads its tests by lines.
fn quoted(word: &str) -> String {
    let word = word.replace('\'', r"'\''");
    format!("'{}'", word.replace('\n', r#"'"$regraft_newline"'"#))
}
