//! Progress on standard error: a bar on a terminal, and occasional plain lines elsewhere.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressState, ProgressStyle};
use parking_lot::Mutex;

pub(super) const PLAIN_LINE_INTERVAL: Duration = Duration::from_secs(10);
const TEMPLATE: &str = "{prefix} [{bar:30}] {pos}/{len} {elapsed_precise}{left}  {wide_msg}";

/// All the bars, so that a message can be printed above them.
pub(super) static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Counts `total` steps. Any thread may advance it.
pub(super) struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub(super) fn new(title: &str, total: u64) -> Self {
        let left = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&time_left(
                state.elapsed(),
                state.pos(),
                state.len().unwrap_or(0),
            ));
        };
        let style = ProgressStyle::with_template(TEMPLATE)
            .expect("the template is valid")
            .with_key("left", left)
            .progress_chars("=> ");
        let bar = BARS.add(
            ProgressBar::new(total)
                .with_style(style)
                .with_prefix(title.to_owned()),
        );
        if !BARS.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(500));
        }
        let last_line = Mutex::new(Instant::now());
        Self { bar, last_line }
    }

    pub(super) fn advance(&self, steps: u64) {
        self.bar.inc(steps);
        self.print_line_if_due();
    }

    pub(super) fn reach(&self, step: u64) {
        self.bar.set_position(step);
        self.print_line_if_due();
    }

    /// Sets the text beside the count. A plain line shows it from the next step on.
    pub(super) fn message(&self, text: impl Into<String>) {
        self.bar.set_message(text.into());
    }

    /// Removes the bar, and leaves a line with the count and the time taken.
    pub(super) fn finish(&self) {
        let (count, seconds) = (self.count(), self.bar.elapsed().as_secs_f64());
        self.bar.finish_and_clear();
        tracing::info!("{count} in {seconds:.1} s");
    }

    fn count(&self) -> String {
        let total = self.bar.length().unwrap_or(0);
        format!("{}: {}/{total}", self.bar.prefix(), self.bar.position())
    }

    fn print_line_if_due(&self) {
        let mut last_line = self.last_line.lock();
        if last_line.elapsed() < PLAIN_LINE_INTERVAL || !BARS.is_hidden() {
            return;
        }
        *last_line = Instant::now();
        let left = time_left(
            self.bar.elapsed(),
            self.bar.position(),
            self.bar.length().unwrap_or(0),
        );
        let line = format!("{}{left}  {}", self.count(), self.bar.message());
        tracing::info!("{}", line.trim_end());
    }
}

/// By the mean pace so far. indicatif weighs the last seconds most, and trials end in bursts.
fn time_left(elapsed: Duration, done: u64, total: u64) -> String {
    let seconds = elapsed.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
    match Duration::try_from_secs_f64(seconds) {
        Ok(left) if done < total => format!(", about {} left", HumanDuration(left)),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_follows_the_mean_pace_once_there_is_one() {
        let minute = Duration::from_secs(60);
        assert_eq!(time_left(minute, 10, 40), ", about 3 minutes left");
        assert_eq!(time_left(minute, 0, 40), "");
        assert_eq!(time_left(minute, 40, 40), "");
    }
}
