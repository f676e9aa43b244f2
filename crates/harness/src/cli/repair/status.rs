//! A repair's progress on standard error: a live line on a terminal, and occasional ones elsewhere.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use regraft_core::source::SourceFile;
use regraft_engine::{Baseline, Exclusion};
use regraft_search::Event;
use regraft_subject::project::{Project, Tests};

use super::account::edits;
use super::reasons::count;
use crate::cli::progress::{BARS, PLAIN_LINE_INTERVAL};
use crate::setup::warn_of_left_out;

const NAMED_TESTS: usize = 10;

pub(crate) struct Status {
    files: Vec<SourceFile>,
    bar: ProgressBar,
    max_time: Option<Duration>,
    last_line: Mutex<Instant>,
}

impl Status {
    pub(crate) fn start(project: &Project, max_time: Option<Duration>) -> Self {
        let runner = match &project.tests {
            Tests::Pytest(_) => format!("pytest under {}", project.python.display()),
            Tests::Unittest(_) => format!("unittest under {}", project.python.display()),
            Tests::Django { manage, .. } => {
                format!("`{manage} test` under {}", project.python.display())
            }
            _ => "their command".into(),
        };
        let files = count(project.targets.len(), "source file");
        tracing::info!("Running the tests of {files} with {runner}");
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        let bar = BARS.add(bar.with_message("running the tests"));
        if !BARS.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self {
            files: project.targets.clone(),
            bar,
            max_time,
            last_line: Mutex::new(Instant::now()),
        }
    }

    pub(crate) fn show(&self, event: Event) {
        let seconds = self.bar.elapsed().as_secs_f64();
        match event {
            Event::Measured(task) => describe(task.baseline(), seconds),
            Event::Evaluating(_, None) => {}
            Event::Evaluating(_, Some(at)) => self.advance(&self.files[at.file].path, at.line),
            Event::Partial(attempt, failing) => {
                let (edits, tests) = (edits(attempt, &self.files), count(failing, "test"));
                tracing::info!("{edits} leaves only {tests} failing");
            }
            Event::Dropped(attempt, why) => {
                tracing::info!("Dropped {}: {why}", edits(attempt, &self.files))
            }
            Event::Found(repair) => {
                let edits = edits(&repair.attempt, &self.files);
                tracing::info!("Found after {seconds:.1} s: {edits}");
            }
        }
    }

    fn advance(&self, file: &str, line: u32) {
        self.bar.inc(1);
        let left = self
            .max_time
            .map(|it| it.saturating_sub(self.bar.elapsed()).as_secs());
        let left = left.map_or(String::new(), |it| format!(", at most {it} s left"));
        let text = format!("candidate {} at {file}:{line}{left}", self.bar.position());
        if BARS.is_hidden() && self.last_line.lock().elapsed() >= PLAIN_LINE_INTERVAL {
            *self.last_line.lock() = Instant::now();
            tracing::info!("Trying {text}");
        }
        self.bar.set_message(text);
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn describe(baseline: &Baseline, seconds: f64) {
    if let Some(error) = baseline.load_error() {
        return tracing::info!("The tests do not load:\n  {error}");
    }
    let (failing, hanging) = (baseline.failing(), baseline.hanging());
    let passing = baseline.passing().len();
    let mut text = format!(
        "{} failing and {passing} passing after {seconds:.1} s:",
        failing.len()
    );
    // Tests that fail alike must not hide one that fails otherwise, as on a mistake in the set-up.
    let mut seen = HashSet::new();
    let (distinct, repeated): (Vec<_>, Vec<_>) =
        (baseline.errors()).partition(|&(_, error, at)| seen.insert((error.split(':').next(), at)));
    for (id, error, raised_at) in distinct.into_iter().chain(repeated).take(NAMED_TESTS) {
        let error = match error.lines().next() {
            _ if hanging.iter().any(|it| it == id) => "does not end; see --test-timeout",
            line => line.unwrap_or("(no message)"),
        };
        let separator = if raised_at.is_empty() { "" } else { ": " };
        let error = error.replace(char::is_control, " ");
        text += &format!("\n  {id}\n    {raised_at}{separator}{error}");
    }
    if failing.len() > NAMED_TESTS {
        text += &format!("\n  and {} more", failing.len() - NAMED_TESTS);
    }
    tracing::info!("{text}");
    // Skipping is what the user's own run does too.
    warn_of_left_out(
        baseline
            .excluded()
            .iter()
            .filter(|it| it.1.parse() != Ok(Exclusion::Skipped)),
    );
}
