//! Where `tracing` events go: messages to standard error, and the details to a log file.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use parking_lot::Mutex;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

use super::progress::BARS;

static LOG_FILE: Mutex<Option<fs_err::File>> = Mutex::new(None);

pub(super) fn start() {
    let ours = |level| Targets::new().with_target("regraft", level);
    let terminal = tracing_subscriber::fmt::layer()
        .event_format(Brief)
        .with_writer(|| Sink(|bytes| BARS.suspend(|| io::stderr().write_all(bytes))))
        .with_filter(ours(LevelFilter::INFO));
    let file = tracing_subscriber::fmt::layer()
        .with_target(false)
        .with_writer(|| {
            Sink(|bytes| {
                LOG_FILE
                    .lock()
                    .as_mut()
                    .map_or(Ok(()), |file| file.write_all(entry(bytes).as_bytes()))
            })
        })
        .with_filter(ours(LevelFilter::DEBUG));
    // A program that embeds this one may have its own subscriber, which then stays.
    let _ = tracing_subscriber::registry()
        .with(terminal)
        .with(file)
        .try_init();
}

/// From now on, also appends each event to `path`, with its time and level.
pub(super) fn log_to_file(path: &Path) -> Result<()> {
    *LOG_FILE.lock() = Some(
        fs_err::OpenOptions::new()
            .append(true)
            .create(true)
            .open(path)?,
    );
    Ok(())
}

/// An event as the log keeps it. The log is shared with the results, so it names no home folder,
/// and has only a message's first line: what tests and tools printed is quoted below that.
fn entry(event: &[u8]) -> String {
    let event = String::from_utf8_lossy(event);
    let mut lines = event.lines();
    let mut entry = lines.next().unwrap_or_default().to_owned();
    if let Some(home) = std::env::home_dir().filter(|home| home.parent().is_some()) {
        entry = entry.replace(&*home.join("").to_string_lossy(), "~/");
    }
    match lines.count() {
        0 => entry + "\n",
        more => format!("{entry} [lines shown only in the terminal: {more}]\n"),
    }
}

/// Passes on each formatted event whole. A message that cannot be written must not end a run.
struct Sink(fn(&[u8]) -> io::Result<()>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.0(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The message alone, marked if it is a warning or an error.
struct Brief;

impl<S, N> FormatEvent<S, N> for Brief
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        writer.write_str(match *event.metadata().level() {
            Level::ERROR => "error: ",
            Level::WARN => "warning: ",
            _ => "",
        })?;
        context.format_fields(writer.by_ref(), event)?;
        writeln!(writer)
    }
}
