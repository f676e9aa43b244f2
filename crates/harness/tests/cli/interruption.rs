//! Runs that are held in the middle, and then signalled or met by another.
#![cfg(target_os = "linux")]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::lab::{Lab, SUBJECT, assert_contains, snapshot};

/// While the gate file has content, a result of 50 makes the test wait, in a child that has left its session.
/// Only a candidate of `tiny/held` gives that.
const GATED_TESTS: &str = r#"
import os, subprocess, unittest
from shapes import area
class Test(unittest.TestCase):
    def test_oblong(self):
        size = area(2, 3)
        if size == 50:
            wait = 'while [ -s "$GATE" ]; do sleep 0.1; done'
            subprocess.run(["sh", "-c", wait, "held-at-the-gate"], start_new_session=True)
        self.assertEqual(size, 6)
"#;

/// A run whose first two trials have finished, and whose others cannot.
struct Held<'a> {
    lab: &'a Lab,
    run: Child,
}

fn gated_lab() -> Lab {
    let lab = Lab::new();
    let gate = serde_json::json!(lab.path("gate"));
    lab.write(
        "tiny/subject.yaml",
        &format!("{SUBJECT}env: {{GATE: {gate}}}"),
    );
    lab.write("tiny/src/test_shapes.py", GATED_TESTS);
    lab.fault("held", r#"line: 2, replace: "    size = 50\n    size = 7""#);
    lab.matrix(&[
        "faults: [tiny/easy.yaml, tiny/held.yaml]",
        "operators: [delete]",
        "timeout: 600",
    ]);
    lab
}

impl<'a> Held<'a> {
    fn start(lab: &'a Lab) -> Self {
        lab.write("gate", "shut");
        let mut command = lab.command("run m.yaml --jobs 2");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let run = command.process_group(0).spawn().unwrap();
        let held = Self { lab, run };
        wait_until("the run to reach the gate", || {
            let at_gate = processes(lab)
                .iter()
                .any(|it| it.contains("held-at-the-gate"));
            at_gate && lab.stored("results/m").len() == 2
        });
        held
    }

    /// A terminal sends Ctrl-C to the whole group; `kill` names one process.
    fn signal(&mut self, signal: i32) -> ExitStatus {
        let id = self.run.id() as i32;
        let target = if signal == libc::SIGINT { -id } else { id };
        // SAFETY: `kill` takes no pointer, and the child has not been reaped.
        assert_eq!(unsafe { libc::kill(target, signal) }, 0);
        self.wait()
    }

    fn wait(&mut self) -> ExitStatus {
        wait_until("the run to end", || self.run.try_wait().unwrap().is_some());
        self.run.wait().unwrap()
    }

    fn open_gate(&self) {
        // A view may go on showing a file that was removed underneath it.
        self.lab.write("gate", "");
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.open_gate();
        let _ = self.run.kill().and_then(|()| self.run.wait());
    }
}

/// The command lines of the processes whose temporary folder is within the lab's.
pub(crate) fn processes(lab: &Lab) -> Vec<String> {
    let mark = format!("TMPDIR={}", lab.tmp().display());
    let of_lab = |process: fs_err::DirEntry| {
        let read = |name| {
            Some(
                String::from_utf8_lossy(&fs_err::read(process.path().join(name)).ok()?)
                    .into_owned(),
            )
        };
        read("environ")?.contains(&mark).then(|| read("cmdline"))?
    };
    (fs_err::read_dir("/proc").unwrap().flatten())
        .filter_map(of_lab)
        .collect()
}

#[track_caller]
pub(crate) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(
            started.elapsed().as_secs() < 120,
            "gave up waiting for {what}"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Checks that the signal loses nothing and leaves nothing, and returns how the run ended.
fn interrupt(signal: i32) -> ExitStatus {
    let lab = gated_lab();
    let sources = snapshot(&lab.path("tiny"));
    let mut held = Held::start(&lab);
    let finished = lab.stored("results/m");
    let status = held.signal(signal);
    wait_until("every process to end", || processes(&lab).is_empty());
    assert_eq!(snapshot(&lab.path("tiny")), sources);
    assert_eq!(lab.stored("results/m"), finished);
    let is_tidy = || fs_err::read_dir(lab.tmp()).unwrap().count() == 0;
    if signal != libc::SIGKILL {
        assert!(is_tidy());
        assert_contains(
            &lab.read("results/m/regraft.log"),
            "The same command resumes",
        );
    }

    held.open_gate();
    assert_contains(&lab.messages("run m.yaml --jobs 2"), "Trials: 2/2");
    assert!(is_tidy());
    lab.clear_cache();
    lab.printed("run m.yaml --out whole");
    assert_eq!(lab.trials("results/m"), lab.trials("whole"));
    status
}

#[test]
fn ctrl_c_ends_a_run_that_then_resumes() {
    assert_eq!(interrupt(libc::SIGINT).code(), Some(130));
}

#[test]
fn sigterm_ends_a_run_that_then_resumes() {
    assert_eq!(interrupt(libc::SIGTERM).code(), Some(130));
}

#[test]
fn sigkill_ends_a_run_that_then_resumes() {
    assert_eq!(interrupt(libc::SIGKILL).signal(), Some(libc::SIGKILL));
}

#[test]
fn a_folder_in_use_can_be_read_but_not_run_in() {
    let lab = gated_lab();
    let mut held = Held::start(&lab);
    lab.assert_refused("run m.yaml", "another run is using results/m");
    assert_contains(&lab.printed("show results/m 2"), "Repaired");
    assert_contains(
        &lab.printed("report results/m --out early"),
        "2 of 4 trials",
    );
    held.open_gate();
    assert!(held.wait().success());
    assert_eq!(lab.stored("results/m").len(), 4);
}
